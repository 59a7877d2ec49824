package dev.cupo.suite.beans.app;

import dev.cupo.jaxrs.RateLimited;
import jakarta.ejb.Stateless;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;

@Path("ejb")
@Stateless
public class OfEjb {
    @GET
    @RateLimited(name = "ejb", rate = "3/minute")
    public String read() {
        return "ejb";
    }
}
