package dev.cupo.servlet;

import dev.cupo.limit.Limit;
import dev.cupo.policy.Policy;
import dev.cupo.policy.Settings;
import jakarta.servlet.FilterRegistration;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The application's own declarations of the filter, and which limits each applies. */
final class Declarations {
    private static final String LIMITS = "limits";

    /** By the filter's name: the limits that it names, or none if it applies the rest. */
    private final Map<String, Set<String>> selections = new ConcurrentHashMap<>();

    private final Set<String> claimed = ConcurrentHashMap.newKeySet();
    private final Map<String, String> properties = new ConcurrentHashMap<>();
    private final Set<String> faults = ConcurrentHashMap.newKeySet();
    private volatile boolean restIsDeclared;

    /** Takes in the declarations that the container knows, and returns whether there were new ones. */
    boolean survey(Map<String, ? extends FilterRegistration> filters) {
        int known = selections.size();
        filters.forEach((name, filter) -> {
            if (RateLimitFilter.class.getName().equals(filter.getClassName())) {
                if (!selections.containsKey(name)) {
                    add(name, filter.getInitParameters());
                }
                // One with no mapping takes no limit from the automatic filter. Jetty knows them once filters start.
                if (isMapped(filter)) {
                    claimed.addAll(selections.getOrDefault(name, Set.of()));
                    restIsDeclared |= isForRest(name);
                }
            }
        });
        return selections.size() > known;
    }

    static boolean isMapped(FilterRegistration filter) {
        return Stream.of(filter.getUrlPatternMappings(), filter.getServletNameMappings())
                .anyMatch(mappings -> mappings != null && !mappings.isEmpty());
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

    /** Whether a declaration that has a mapping applies the limits that none names. */
    boolean restIsDeclared() {
        return restIsDeclared;
    }

    boolean isForRest(String filter) {
        Set<String> named = selections.get(filter);
        return named != null && named.isEmpty();
    }

    boolean namesLimits(String filter) {
        return !selections.getOrDefault(filter, Set.of()).isEmpty();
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
        if (filter.equals(Lineup.CLOSER)) {
            return limit -> false;
        }
        Set<String> named = selections.getOrDefault(filter, Set.of());
        if (!named.isEmpty()) {
            return limit -> named.contains(limit.name());
        }
        boolean isAutomatic = filter.equals(Lineup.AUTOMATIC);
        return limit -> !(isAutomatic && restIsDeclared) && !claimed.contains(limit.name());
    }
}
