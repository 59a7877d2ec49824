package dev.cupo.suite.beans.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.Listener;
import dev.cupo.Standing;
import dev.cupo.errors.Body;
import dev.cupo.errors.BodyStyle;
import dev.cupo.errors.Explanation;
import dev.cupo.http.CallerResolver;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;

/** Each needs injection, so none works unless the container made it. */
public final class Components {
    private Components() {}

    /** No property names it. */
    @ApplicationScoped
    public static class Callers implements CallerResolver {
        @Inject
        private Plans plans;

        @Override
        public Facts resolve(Facts request) {
            String company = request.get("header:X-Company");
            return Facts.of("company", company, "tier", plans.of(company));
        }
    }

    /** {@code cupo.listeners} names it. */
    @Dependent
    public static class Witness implements Listener {
        @Inject
        private Journal journal;

        @Override
        public void onRefusal(Standing standing) {
            journal.write("listener " + standing.limit().name());
        }
    }

    @ApplicationScoped
    public static class Style implements BodyStyle {
        @Inject
        private Cupo cupo;

        @Override
        public Body render(Explanation explanation) {
            String json = "{\"limit\": \"%s\", \"from\": \"%s\"}"
                    .formatted(
                            explanation.refusal().label(),
                            cupo.engine().policy().stores().namespace());
            return new Body("application/json", json.getBytes(UTF_8));
        }
    }
}
