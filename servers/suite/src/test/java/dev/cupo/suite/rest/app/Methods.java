package dev.cupo.suite.rest.app;

import dev.cupo.http.Admission;
import dev.cupo.jaxrs.RateLimited;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;

@Path("methods")
@Produces("text/plain")
public class Methods {

    @GET
    @Path("in-place")
    @RateLimited(rate = "2/minute")
    public String inPlace() {
        return "ok";
    }

    @GET
    @Path("named")
    @RateLimited("declared")
    public String named() {
        return "ok";
    }

    @GET
    @Path("accents")
    @RateLimited("accents")
    public String accents() {
        return "ok";
    }

    @GET
    @Path("repeated")
    @RateLimited(name = "per-second", rate = "2/second")
    @RateLimited(name = "per-minute", rate = "3/minute")
    public String repeated() {
        return "ok";
    }

    @GET
    @Path("overridden")
    @RateLimited(rate = "100/minute")
    public String overridden() {
        return "ok";
    }

    @GET
    @Path("documents/{id}")
    @RateLimited(rate = "1/minute", key = "path:id")
    public String document() {
        return "ok";
    }

    @GET
    @Path("stacked")
    @RateLimited(rate = "1/minute")
    public String stacked() {
        return "ok";
    }

    @GET
    @Path("stacked/same")
    @RateLimited("stacked")
    public String namesTheFiltersLimit() {
        return "ok";
    }

    @GET
    @Path("stacked/require")
    public String require(@Context Admission admission) {
        admission.require("declared");
        return "ok";
    }

    @POST
    @Path("routed")
    @Consumes("text/plain")
    public String routed(String body) {
        return "the resource";
    }
}
