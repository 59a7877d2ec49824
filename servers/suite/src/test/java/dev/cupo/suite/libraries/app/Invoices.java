package dev.cupo.suite.libraries.app;

import dev.cupo.jaxrs.NotRateLimited;
import dev.cupo.jaxrs.RateLimited;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import javax.cache.Caching;

@Path("invoices")
public class Invoices {

    @GET
    @Produces("text/plain")
    public String list() {
        return "ok";
    }

    @GET
    @Path("latest")
    @Produces("application/json")
    @RateLimited(rate = "1/minute")
    public Invoice latest() {
        return new Invoice();
    }

    @GET
    @Path("health")
    @Produces("text/plain")
    @NotRateLimited
    public String health() {
        return "ok";
    }

    @GET
    @Path("cache-providers")
    @Produces("text/plain")
    public String cacheProviders() {
        return Caching.getCachingProviders().toString();
    }

    public static class Invoice {
        public String getCustomer() {
            return "Muñoz";
        }
    }
}
