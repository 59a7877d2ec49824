package dev.cupo.examples.documents;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;
import java.util.Set;
import tools.jackson.jakarta.rs.json.JacksonJsonProvider;

/** The API is under {@code /v1}, the portal's routes under {@code /portal}, and the operator's under {@code /backoffice}. */
@ApplicationPath("/")
public class DocumentsApplication extends Application {
    @Override
    public Set<Class<?>> getClasses() {
        return Set.of(
                Api.class,
                Portal.class,
                BackOffice.class,
                Authentication.class,
                UnreadableJson.class,
                JacksonJsonProvider.class);
    }
}
