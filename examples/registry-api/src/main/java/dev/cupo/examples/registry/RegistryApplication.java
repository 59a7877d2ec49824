package dev.cupo.examples.registry;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;
import java.util.Set;
import tools.jackson.jakarta.rs.json.JacksonJsonProvider;

/** The API is under {@code /v1}. */
@ApplicationPath("/v1")
public class RegistryApplication extends Application {
    @Override
    public Set<Class<?>> getClasses() {
        return Set.of(
                Lookups.class,
                SelfService.class,
                Monitors.class,
                Webhooks.class,
                Authentication.class,
                UnreadableJson.class,
                JacksonJsonProvider.class);
    }
}
