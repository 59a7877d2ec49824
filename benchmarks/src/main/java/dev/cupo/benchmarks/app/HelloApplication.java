package dev.cupo.benchmarks.app;

import dev.cupo.jaxrs.RateLimited;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Application;
import java.util.Set;

/** One annotated method. Where Cupo's jars are absent, the JVM ignores the annotation. */
@ApplicationPath("rest")
public final class HelloApplication extends Application {
    @Path("hello")
    public static final class Hello {
        @GET
        @Produces("application/json")
        @RateLimited(rate = "1000000000/minute")
        public byte[] get() {
            return HelloServlet.ANSWER;
        }
    }

    @Override
    public Set<Class<?>> getClasses() {
        return Set.of(Hello.class);
    }
}
