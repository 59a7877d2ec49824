package dev.cupo.suite.rest.app;

import dev.cupo.jaxrs.NotRateLimited;
import dev.cupo.jaxrs.RateLimited;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;

@Path("class")
@Produces("text/plain")
@RateLimited(rate = "2/minute")
public class WholeClass {

    @GET
    public String plain() {
        return "ok";
    }

    @GET
    @Path("tighter")
    @RateLimited(rate = "1/minute")
    public String tighter() {
        return "ok";
    }

    @GET
    @Path("lifted")
    @NotRateLimited
    public String lifted() {
        return "ok";
    }
}
