package dev.cupo.suite.bodies.app;

import dev.cupo.suite.rest.app.Authentication;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;
import java.util.Set;

@ApplicationPath("/api")
public class Shop extends Application {
    @Override
    public Set<Class<?>> getClasses() {
        return Set.of(Authentication.class, Envelope.class, Orders.class);
    }
}
