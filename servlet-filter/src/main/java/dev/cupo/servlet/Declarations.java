package dev.cupo.servlet;

import dev.cupo.http.Duty;
import dev.cupo.policy.Limit;
import dev.cupo.policy.Policy;
import dev.cupo.policy.Settings;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContext;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The application's own declarations of the filter, and which limits each applies. */
final class Declarations {
    /** Comes before the application's filters and applies no limit, so that they too have the request's account. */
    static final String OPENER = "dev.cupo.account";

    /** Comes after the application's filters, applies the limits that no declaration does, and claims keys. */
    static final String AUTOMATIC = "dev.cupo";

    /** Claims keys in the automatic filter's stead where filters that are mapped by servlet name follow that. */
    static final String CLOSER = "dev.cupo.claim";

    private static final String LIMITS = "limits";

    /** By the filter's name: the limits that it names, or none if it applies the rest. */
    private final Map<String, Set<String>> selections = new ConcurrentHashMap<>();

    private final Set<String> claimed = ConcurrentHashMap.newKeySet();
    private final Map<String, String> properties = new ConcurrentHashMap<>();
    private final Set<String> faults = ConcurrentHashMap.newKeySet();
    private final Set<String> closedServlets = ConcurrentHashMap.newKeySet();
    private final Set<String> servletsWithLateFilters = ConcurrentHashMap.newKeySet();
    private volatile boolean restIsDeclared;
    private volatile boolean restPrecedesAutomatic;

    /** Takes in the declarations that the container knows, and returns whether there were new ones. */
    boolean survey(ServletContext context) {
        int known = selections.size();
        context.getFilterRegistrations().forEach((name, filter) -> {
            if (!Set.of(OPENER, AUTOMATIC, CLOSER).contains(name)) {
                if (RateLimitFilter.class.getName().equals(filter.getClassName()) && !selections.containsKey(name)) {
                    add(name, filter.getInitParameters());
                }
                noteMappings(name, filter);
            }
        });
        return selections.size() > known;
    }

    /** Done in each survey, because Jetty knows the mappings only once filters start. */
    private void noteMappings(String name, FilterRegistration filter) {
        Collection<String> urls = Objects.requireNonNullElse(filter.getUrlPatternMappings(), List.of());
        Collection<String> servlets = Objects.requireNonNullElse(filter.getServletNameMappings(), List.of());
        // A filter that is mapped by servlet name runs after all those mapped by URL, and so after the automatic one.
        servletsWithLateFilters.addAll(servlets.contains("*") ? closedServlets : servlets);
        if (isDeclaredForRest(name) && !servlets.isEmpty()) {
            restPrecedesAutomatic = false;
        }
        // One with no mapping never runs, so it takes no limit from the automatic one.
        Set<String> limits = selections.get(name);
        if (limits != null && !(urls.isEmpty() && servlets.isEmpty())) {
            claimed.addAll(limits);
            restIsDeclared |= limits.isEmpty();
        }
    }

    /** The closing filter has been put before these servlets. */
    void closerIsPlaced(Set<String> servlets) {
        closedServlets.addAll(servlets);
    }

    /** Whether a request's key is claimed by the closing filter. */
    boolean needsCloser(ServletExchange exchange) {
        if (servletsWithLateFilters.isEmpty() || exchange.identifiesLater()) {
            return false;
        }
        String servlet = exchange.servletName();
        return servletsWithLateFilters.contains(servlet) && closedServlets.contains(servlet);
    }

    /** The automatic filter has been put behind the declarations so far. One that code adds later may follow it. */
    void automaticIsPlaced() {
        restPrecedesAutomatic = selections.keySet().stream().anyMatch(this::isDeclaredForRest);
    }

    private void add(String filter, Map<String, String> parameters) {
        Set<String> limits = new TreeSet<>();
        parameters.forEach((name, value) -> {
            if (name.strip().equalsIgnoreCase(LIMITS)) {
                limits.addAll(Stream.of(value.split("[,\\s]+"))
                        .filter(limit -> !limit.isEmpty())
                        .toList());
            } else if (!name.strip().toLowerCase(Locale.ROOT).startsWith("cupo.")) {
                faults.add("The filter " + filter + " has the init-param " + name
                        + ". Expected limits, or a name that starts with cupo.");
            } else if (!properties.computeIfAbsent(name, absent -> value).equals(value)) {
                faults.add(name + ": Two declarations of the filter give it different values. Keep one.");
            }
        });
        selections.put(filter, limits);
    }

    /**
     * The filter that applies the rest of the limits also checks sizes. The idempotency claim waits for the automatic
     * one too, which follows any filter that authenticates, and which does both outside a declaration's mapping.
     *
     * @param met the filters that the request has met, this one included
     */
    Duty duty(String filter, List<String> met, ServletExchange exchange) {
        boolean pastRest =
                !restIsDeclared || restPrecedesAutomatic || met.stream().anyMatch(this::isDeclaredForRest);
        boolean metLast = met.contains(needsCloser(exchange) ? CLOSER : AUTOMATIC) || !met.contains(OPENER);
        if (!pastRest
                || !(filter.equals(AUTOMATIC)
                        || selections.getOrDefault(filter, Set.of()).isEmpty())) {
            return Duty.LIMITS;
        }
        return metLast ? Duty.ALL : Duty.SIZES;
    }

    private boolean isDeclaredForRest(String filter) {
        Set<String> named = selections.get(filter);
        return named != null && named.isEmpty();
    }

    /** The init-params, as a live view. */
    Map<String, String> properties() {
        return properties;
    }

    void check(Settings settings, Policy policy) {
        new TreeSet<>(faults).forEach(settings::fault);
        selections.forEach((filter, limits) -> limits.stream()
                .filter(limit -> !policy.limits().containsKey(limit))
                .forEach(limit -> settings.fault("The init-param limits of the filter " + filter + ": "
                        + policy.noSuchLimit(limit).getMessage())));
    }

    /** The limits that one filter applies. The automatic one takes the rest, unless a declared one does. */
    Predicate<Limit> selection(String filter) {
        if (filter.equals(CLOSER)) {
            return limit -> false;
        }
        Set<String> named = selections.getOrDefault(filter, Set.of());
        if (!named.isEmpty()) {
            return limit -> named.contains(limit.name());
        }
        boolean isAutomatic = filter.equals(AUTOMATIC);
        return limit -> !(isAutomatic && restIsDeclared) && !claimed.contains(limit.name());
    }
}
