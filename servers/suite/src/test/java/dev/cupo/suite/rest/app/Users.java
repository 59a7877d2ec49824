package dev.cupo.suite.rest.app;

import dev.cupo.jaxrs.RateLimited;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;

@Path("users")
@Produces("text/plain")
public class Users {

    @GET
    @Path("annotated")
    @RateLimited(rate = "2/minute", key = "principal")
    public String annotated() {
        return "ok";
    }

    @GET
    @Path("by-path")
    public String byPath() {
        return "ok";
    }
}
