package dev.cupo.http;

import dev.cupo.Facts;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One call of the resolver: its answer or its failure, and those of its inputs that a later stage may change. */
final class Resolution {
    private final CallerResolver resolver;
    private final RequestFacts request;
    private final Map<String, Optional<String>> lateInputs = new HashMap<>();
    private @Nullable Facts answer;
    private @Nullable RuntimeException failure;

    Resolution(CallerResolver resolver, RequestFacts request) {
        this.resolver = resolver;
        this.request = request;
    }

    @Nullable
    String get(String name) {
        if (answer == null && failure == null) {
            try {
                answer = resolver.resolve(asked -> request.withAliases(asked, this::input));
            } catch (RuntimeException e) {
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
        if (answer == null) {
            answer = Facts.none();
        }
        return answer.get(name);
    }

    private @Nullable String input(String name) {
        String value = request.isSupplied(name) ? null : request.get(name);
        if (request.isLate(name)) {
            lateInputs.put(name, Optional.ofNullable(value));
        }
        return value;
    }

    boolean isProvisional() {
        return lateInputs.containsValue(Optional.<String>empty());
    }

    boolean isStale() {
        return lateInputs.entrySet().stream()
                .anyMatch(input -> !input.getValue().equals(Optional.ofNullable(request.get(input.getKey()))));
    }
}
