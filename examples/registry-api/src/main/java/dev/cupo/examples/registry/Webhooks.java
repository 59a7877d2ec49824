package dev.cupo.examples.registry;

import dev.cupo.http.Admission;
import dev.cupo.jaxrs.Idempotent;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.net.URI;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** Where an account wants its monitors' news. The example never calls these addresses. */
@Path("account/webhook-endpoints")
@Consumes(MediaType.APPLICATION_JSON)
@Produces(MediaType.APPLICATION_JSON)
@Idempotent("monitoring")
public class Webhooks {
    private final Map<UUID, Endpoint> endpoints;

    public record Order(URI url) {}

    public record Endpoint(UUID id, URI url, UUID secret, boolean verified, int tests) {}

    public Webhooks(@Context Admission admission) {
        endpoints = Account.of(admission.facts()).endpoints;
    }

    @POST
    public Response create(Order order) {
        URI url = ApiError.require(ApiError.require(order, "The body").url(), "url");
        Endpoint endpoint = new Endpoint(UUID.randomUUID(), url, UUID.randomUUID(), false, 0);
        endpoints.put(endpoint.id(), endpoint);
        return Response.status(201).entity(endpoint).build();
    }

    @DELETE
    @Path("{id}")
    public void delete(@PathParam("id") UUID id) {
        ApiError.found(endpoints.remove(id));
    }

    @POST
    @Path("{id}/verify")
    public Endpoint verify(@PathParam("id") UUID id) {
        return update(id, old -> {
            if (!"https".equalsIgnoreCase(old.url().getScheme())) {
                throw new ApiError(422, "verification_failed", "An endpoint must use HTTPS.");
            }
            return new Endpoint(id, old.url(), old.secret(), true, old.tests());
        });
    }

    @POST
    @Path("{id}/test")
    public Endpoint test(@PathParam("id") UUID id) {
        return update(id, old -> {
            if (!old.verified()) {
                throw new ApiError(422, "endpoint_not_verified", "Verify the endpoint first.");
            }
            return new Endpoint(id, old.url(), old.secret(), true, old.tests() + 1);
        });
    }

    @POST
    @Path("{id}/rotate-secret")
    public Endpoint rotateSecret(@PathParam("id") UUID id) {
        return update(id, old -> new Endpoint(id, old.url(), UUID.randomUUID(), old.verified(), old.tests()));
    }

    private Endpoint update(UUID id, UnaryOperator<Endpoint> change) {
        return ApiError.found(endpoints.computeIfPresent(id, (same, old) -> change.apply(old)));
    }
}
