package dev.cupo.suite.rest.app;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;
import java.util.Set;

/** Lists its own classes and none of Cupo's, so a server scans for nothing. */
@ApplicationPath("/api")
public class Api extends Application {
    @Override
    public Set<Class<?>> getClasses() {
        return Set.of(
                Authentication.class,
                CatchAll.class,
                Methods.class,
                WholeClass.class,
                Inherited.FromInterface.class,
                Inherited.FromSuperclass.class,
                Inherited.FromGenericMethod.class,
                Locators.class,
                Users.class,
                Answers.class,
                Streams.class);
    }
}
