package dev.cupo.examples.portfolio;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;
import java.util.Set;
import tools.jackson.jakarta.rs.json.JacksonJsonProvider;

/** The API is under {@code /v1}, and the operator's back office under {@code /backoffice}. */
@ApplicationPath("/")
public class PortfolioApplication extends Application {
    @Override
    public Set<Class<?>> getClasses() {
        return Set.of(
                Invoices.class,
                ApiKeys.class,
                Holdings.class,
                BackOffice.class,
                Authentication.class,
                UnreadableJson.class,
                JacksonJsonProvider.class);
    }
}
