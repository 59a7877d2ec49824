package dev.cupo.examples.portfolio;

import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.http.Admission;
import dev.cupo.servlet.ServletCupo;
import jakarta.servlet.ServletContext;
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
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An account's files and webhook endpoints. Cupo counts them: adding takes from a capacity, deleting releases. */
@Path("v1")
@Produces(MediaType.APPLICATION_JSON)
public class Holdings {
    private static final Map<Place, byte[]> FILES = new ConcurrentHashMap<>();
    private static final Map<Place, URI> WEBHOOKS = new ConcurrentHashMap<>();

    private final Admission admission;
    private final Facts caller;
    private final Cupo cupo;

    private record Place(@Nullable String account, String id) {}

    public record Webhook(URI url) {}

    public Holdings(@Context Admission admission, @Context ServletContext context) {
        this.admission = admission;
        this.caller = admission.facts();
        this.cupo = ServletCupo.of(context);
    }

    @POST
    @Path("files")
    public Response upload(byte[] content) {
        admission.require(content.length, "storage");
        return add(FILES, content);
    }

    @DELETE
    @Path("files/{id}")
    public void deleteFile(@PathParam("id") String id) {
        cupo.limiter("storage").release(caller, remove(FILES, id).length);
    }

    @POST
    @Path("webhook-endpoints")
    public Response subscribe(Webhook webhook) {
        URI url = ApiError.require(ApiError.require(webhook, "el cuerpo").url(), "url");
        admission.require("webhooks");
        return add(WEBHOOKS, url);
    }

    @DELETE
    @Path("webhook-endpoints/{id}")
    public void unsubscribe(@PathParam("id") String id) {
        remove(WEBHOOKS, id);
        cupo.limiter("webhooks").release(caller, 1);
    }

    private <T> Response add(Map<Place, T> shelf, T item) {
        String id = UUID.randomUUID().toString();
        shelf.put(new Place(caller.get("account"), id), item);
        return Response.status(201).entity(Map.of("id", id)).build();
    }

    private <T> T remove(Map<Place, T> shelf, String id) {
        return ApiError.found(shelf.remove(new Place(caller.get("account"), id)));
    }
}
