package dev.cupo.jakartaee;

import dev.cupo.Facts;
import dev.cupo.http.Admission;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What the interceptor needs to know of a method.
 *
 * @param positions of the parameters that are facts
 */
record LimitedMethod(List<String> limits, Map<String, Integer> positions, boolean isResource) {

    static LimitedMethod of(Declarations declarations, List<String> limits) {
        return new LimitedMethod(limits, declarations.facts(), declarations.isResourceMethod());
    }

    /** A request that was routed to a resource method has met its limits already. */
    String[] limitsAhead(Admission admission) {
        return limits.stream()
                .filter(limit -> !isResource
                        || admission.standings().stream()
                                .noneMatch(met -> met.limit().name().equals(limit)))
                .toArray(String[]::new);
    }

    Facts facts(Object[] arguments) {
        return name -> {
            Integer position = positions.get(name);
            return position == null ? null : Objects.toString(arguments[position], null);
        };
    }
}
