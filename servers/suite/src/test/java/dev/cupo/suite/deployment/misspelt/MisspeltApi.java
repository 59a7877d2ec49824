package dev.cupo.suite.deployment.misspelt;

import dev.cupo.jaxrs.Idempotent;
import dev.cupo.jaxrs.RateLimited;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Application;
import java.util.Set;

@ApplicationPath("/api")
public class MisspeltApi extends Application {

    @Override
    public Set<Class<?>> getClasses() {
        return Set.of(Exports.class);
    }

    @Path("exports")
    public static class Exports {
        @GET
        @RateLimited("exprots")
        @Idempotent("undeclared")
        public String export() {
            return "ok";
        }
    }
}
