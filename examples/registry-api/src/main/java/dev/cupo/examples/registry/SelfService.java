package dev.cupo.examples.registry;

import dev.cupo.Facts;
import dev.cupo.http.Admission;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Map;
import java.util.Objects;

/** The caller's balance, keys and tokens. A key and a token differ only in the header that usually carries them. */
@Path("/")
@Produces(MediaType.APPLICATION_JSON)
public class SelfService {
    private static final String CREDENTIALS = "{kind: account/keys|auth/tokens}";

    private final Facts caller;
    private final String id;

    public SelfService(@Context Admission admission) {
        caller = admission.facts();
        id = Objects.requireNonNull(caller.get("account"));
    }

    @GET
    @Path("account")
    public Map<String, Object> read() {
        return Map.of("id", id, "credits_remaining", Account.of(caller).credits());
    }

    @POST
    @Path(CREDENTIALS)
    public Response issue() {
        return Response.status(201).entity(Map.of("secret", Callers.issue(id))).build();
    }

    /** Revokes the credential that the request carries, so that no secret travels in a URL. */
    @DELETE
    @Path(CREDENTIALS + "/current")
    public void revoke() {
        Callers.revoke(Objects.requireNonNull(caller.get("credential")));
    }
}
