package dev.cupo.examples.portfolio;

import dev.cupo.Facts;
import dev.cupo.http.Admission;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A company's keys, which only its own account manages. The directory counts them, and Cupo judges the count. */
@Path("v1/companies/{nif}/api-keys")
@Produces(MediaType.APPLICATION_JSON)
public class ApiKeys {
    private final Directory directory = Directory.DEMO;
    private final String nif;
    private final Admission admission;

    public record Order(@Nullable Instant expires) {}

    public ApiKeys(@PathParam("nif") String nif, @Context Admission admission) {
        this.nif = nif;
        this.admission = admission;
    }

    @POST
    public Response create(Order order) {
        String account = owner();
        // Counting and issuing are one transaction, or racing requests would each see the last free place.
        synchronized (directory) {
            Facts held = Facts.of(
                    "company-keys",
                            Long.toString(directory.count(key -> key.company().equals(nif))),
                    "account-keys",
                            Long.toString(directory.count(key -> key.account().equals(account))));
            admission.require(held, "company-keys", "portfolio-keys");
            ApiKey key =
                    directory.issue(nif, ApiError.require(order, "el cuerpo").expires());
            return Response.status(201).entity(key).build();
        }
    }

    @DELETE
    @Path("{id}")
    public void revoke(@PathParam("id") String id) {
        String account = owner();
        if (!directory.revoke(key -> key.id().equals(id)
                && key.company().equals(nif)
                && key.account().equals(account))) {
            throw ApiError.notFound();
        }
    }

    private String owner() {
        String account = directory.company(nif).account();
        if (!account.equals(admission.facts().get("account"))) {
            throw new ApiError(403, "not_the_owner", "Solo la cuenta titular gestiona las claves de una empresa.");
        }
        return account;
    }
}
