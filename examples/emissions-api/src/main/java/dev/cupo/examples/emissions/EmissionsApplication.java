package dev.cupo.examples.emissions;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;
import java.util.Set;
import tools.jackson.jakarta.rs.json.JacksonJsonProvider;

/** The API is under {@code /v1}. */
@ApplicationPath("/v1")
public class EmissionsApplication extends Application {
    @Override
    public Set<Class<?>> getClasses() {
        return Set.of(
                Documents.class,
                Taxpayers.class,
                PublicRoutes.class,
                Authentication.class,
                UnreadableJson.class,
                JacksonJsonProvider.class);
    }
}
