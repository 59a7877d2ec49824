package dev.cupo.servlet;

import dev.cupo.http.Duty;
import dev.cupo.http.idempotency.IdempotencyRules;
import dev.cupo.policy.Settings;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContext;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import org.jspecify.annotations.Nullable;

/** Where Cupo's filters stand among the application's, and so which of them checks sizes and which claims the key. */
final class Lineup {
    /** Comes before the application's filters and applies no limit, so that they too have the request's account. */
    static final String OPENER = "dev.cupo.account";

    /** Comes after the application's filters, applies the limits that no declaration does, and claims keys. */
    static final String AUTOMATIC = "dev.cupo";

    /** Claims keys in the automatic filter's stead where filters of the application's follow that. */
    static final String CLOSER = "dev.cupo.claim";

    /** Takes over from the first; see {@link LibertyListener}. */
    static final String SECOND_CLOSER = "dev.cupo.claim.again";

    static final String ANY_SERVLET = "*";

    private final Declarations declarations;

    /** Filters that are mapped to these by name run after all those mapped by URL, and so after the automatic one. */
    private final Set<String> servletsWithLateFilters = ConcurrentHashMap.newKeySet();

    private final Set<String> closedServlets = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Filter closer;
    private volatile Set<String> beforeAutomatic = Set.of();
    private volatile boolean restPrecedesAutomatic;

    /** Whether code has added a filter since the automatic one. No registration tells on which side of it. */
    private volatile boolean hasLaterFilters;

    /** Null on a server where nothing can follow the closer. */
    private volatile @Nullable Set<String> beforeCloser;

    private final Set<String> afterCloser = new ConcurrentSkipListSet<>();
    private volatile boolean hasIdempotencyRules;

    Lineup(Declarations declarations) {
        this.declarations = declarations;
    }

    /** Takes in the application's filters, and returns whether the policy must be read again for them. */
    boolean survey(ServletContext context) {
        Map<String, FilterRegistration> filters = applicationsFilters(context);
        boolean hasNews = declarations.survey(filters);
        filters.forEach((name, filter) -> {
            Collection<String> servlets = Objects.requireNonNullElse(filter.getServletNameMappings(), List.of());
            servletsWithLateFilters.addAll(servlets);
            if (!beforeAutomatic.contains(name)) {
                hasLaterFilters = true;
            }
            Set<String> closed = beforeCloser;
            if (!servlets.isEmpty() && closed != null && !closed.contains(name)) {
                afterCloser.add(name);
            }
            if (!Declarations.isMapped(filter)) {
                // Tomcat does not list a mapping to all servlets.
                servletsWithLateFilters.add(ANY_SERVLET);
            }
            if (declarations.isForRest(name) && !servlets.isEmpty()) {
                restPrecedesAutomatic = false;
            }
        });
        return hasNews || !afterCloser.isEmpty();
    }

    /** Hears of each policy that is read, and faults one whose replays would bypass a filter. */
    void check(Settings settings) {
        if (!settings.suffixes(IdempotencyRules.PREFIX).isEmpty()) {
            hasIdempotencyRules = true;
            afterCloser.forEach(filter -> settings.fault("A listener maps the filter " + filter
                    + " by servlet name too late for Cupo to stand behind it, so an idempotent replay would bypass it."
                    + " Declare it in web.xml, or map it by URL with isMatchAfter = false."));
        }
    }

    /** The automatic filter has been put behind the declarations so far. One that code adds later may follow it. */
    void automaticIsPlaced(ServletContext context) {
        Map<String, FilterRegistration> filters = applicationsFilters(context);
        declarations.survey(filters);
        beforeAutomatic = filters.keySet();
        restPrecedesAutomatic = filters.keySet().stream().anyMatch(declarations::isForRest);
    }

    private static Map<String, FilterRegistration> applicationsFilters(ServletContext context) {
        Map<String, FilterRegistration> filters = new HashMap<>(context.getFilterRegistrations());
        filters.keySet().removeAll(Set.of(OPENER, AUTOMATIC, CLOSER, SECOND_CLOSER));
        return filters;
    }

    /** The filters are those that it follows, or null for all. */
    void closerIsPlaced(Filter placed, Set<String> servlets, @Nullable Set<String> filters) {
        closer = placed;
        closedServlets.addAll(servlets);
        beforeCloser = filters == null ? null : Set.copyOf(filters);
    }

    /** Whether any request may need this closing filter. */
    boolean isNeeded(Filter closing) {
        return hasLateFilters() && closing.equals(closer);
    }

    private boolean hasLateFilters() {
        return !servletsWithLateFilters.isEmpty() || mayReplayTooSoon();
    }

    private boolean mayReplayTooSoon() {
        return hasIdempotencyRules && hasLaterFilters;
    }

    /** Whether a request's key is claimed by the closing filter. */
    boolean needsCloser(ServletExchange exchange) {
        return hasLateFilters()
                && !exchange.identifiesLater()
                && (mayReplayTooSoon() || covers(servletsWithLateFilters, exchange))
                && covers(closedServlets, exchange);
    }

    private static boolean covers(Set<String> servlets, ServletExchange exchange) {
        return servlets.contains(ANY_SERVLET) || servlets.contains(exchange.servletName());
    }

    /**
     * The filter that applies the rest of the limits also checks sizes. The idempotency claim waits for the automatic
     * one too, which follows any filter that authenticates, and which does both outside a declaration's mapping.
     *
     * @param met the filters that the request has met, this one included
     */
    Duty duty(String filter, List<String> met, ServletExchange exchange) {
        boolean pastRest = !declarations.restIsDeclared()
                || restPrecedesAutomatic
                || met.stream().anyMatch(declarations::isForRest);
        if (!pastRest || declarations.namesLimits(filter)) {
            return Duty.LIMITS;
        }
        boolean metLast = met.contains(needsCloser(exchange) ? CLOSER : AUTOMATIC) || !met.contains(OPENER);
        return metLast ? Duty.ALL : Duty.SIZES;
    }
}
