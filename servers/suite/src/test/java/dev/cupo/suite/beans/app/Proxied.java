package dev.cupo.suite.beans.app;

import dev.cupo.jaxrs.NotRateLimited;
import dev.cupo.jaxrs.RateLimited;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** Resources that JAX-RS reaches through a proxy. */
public final class Proxied {
    private Proxied() {}

    @Path("cdi")
    @RequestScoped
    @RateLimited(name = "cdi", rate = "3/minute")
    public static class OfCdi {
        @Inject
        private Located located;

        @GET
        @Operation(operationId = "readCdi", description = "A bean's resource.")
        public String read() {
            return "cdi";
        }

        @Path("located")
        @RateLimited(name = "locator", rate = "1/minute")
        public Located locate() {
            return located;
        }
    }

    @ApplicationScoped
    public static class Located {
        @GET
        public String read() {
            return "located";
        }

        @GET
        @Path("free")
        @NotRateLimited
        public String free() {
            return "free";
        }
    }
}
