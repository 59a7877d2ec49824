package dev.cupo.examples.registry;

import dev.cupo.http.Admission;
import dev.cupo.jaxrs.Idempotent;
import jakarta.servlet.ServletContext;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Collection;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The organizations that an account watches. */
@Path("account/monitors")
@Consumes(MediaType.APPLICATION_JSON)
@Produces(MediaType.APPLICATION_JSON)
public class Monitors {
    private final Map<UUID, Monitor> monitors;
    private final Register register;

    public record Order(String organization, @Nullable String reference) {}

    /** The entry as it was when the watch began is its baseline. */
    public record Monitor(UUID id, @Nullable String reference, Organization baseline) {}

    public Monitors(@Context Admission admission, @Context ServletContext context) {
        monitors = Account.of(admission.facts()).monitors;
        register = new Register(context);
    }

    @GET
    public Collection<Monitor> list() {
        return monitors.values();
    }

    @POST
    @Idempotent("monitoring")
    public Response create(Order order) throws InterruptedException {
        String number = ApiError.require(ApiError.require(order, "The body").organization(), "organization");
        Monitor monitor =
                new Monitor(UUID.randomUUID(), order.reference(), register.fetch(number, wait -> ApiError.timeout()));
        monitors.put(monitor.id(), monitor);
        return Response.status(201).entity(monitor).build();
    }

    @DELETE
    @Path("{id}")
    @Idempotent("monitoring")
    public void delete(@PathParam("id") UUID id) {
        ApiError.found(monitors.remove(id));
    }
}
