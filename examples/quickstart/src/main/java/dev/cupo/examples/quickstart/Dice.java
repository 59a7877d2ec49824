package dev.cupo.examples.quickstart;

import dev.cupo.jaxrs.RateLimited;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.util.concurrent.ThreadLocalRandom;

/** Limited by an annotation. */
@Path("roll")
@Produces("text/plain;charset=UTF-8")
public class Dice {
    @POST
    @RateLimited(rate = "3/minute")
    public String roll() {
        return "You rolled a " + ThreadLocalRandom.current().nextInt(1, 7) + ".\n";
    }
}
