package dev.cupo.examples.quickstart;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;

/** Limited by {@code web.xml}, with no word of it in the code. */
@Path("/")
@Produces("text/plain;charset=UTF-8")
public class Greetings {
    @GET
    @Path("hello")
    public String hello() {
        return "Hello!\n";
    }

    @GET
    @Path("hola")
    public String hola() {
        return "¡Hola!\n";
    }
}
