package dev.cupo.policy;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.cupo.limit.PolicyException;
import java.util.List;
import java.util.Map;

/** Reads policies with no engine. */
final class Reading {
    private Reading() {}

    static Sources sources() {
        return new Sources(path -> null, path -> null);
    }

    static Policy policy(Sources sources) {
        Settings settings = sources.read();
        Policy policy = Policy.read(settings, Host.PLAIN);
        settings.check();
        return policy;
    }

    static Policy policy(String text) {
        return policy(sources().add(Map.of("cupo.facts", "user, company, tier", "cupo.properties", text)));
    }

    /** The limit {@code a}, from attributes with semicolons between them. */
    static String limit(String attributes) {
        return "cupo.limit.a." + attributes.replace(";", "\ncupo.limit.a.") + "\n";
    }

    static List<String> faults(Runnable reading) {
        PolicyException thrown = catchThrowableOfType(PolicyException.class, reading::run);
        return thrown == null ? List.of() : thrown.faults();
    }

    static List<String> faults(String text) {
        return faults(() -> policy(text));
    }
}
