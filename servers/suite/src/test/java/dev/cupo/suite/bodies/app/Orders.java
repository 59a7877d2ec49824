package dev.cupo.suite.bodies.app;

import dev.cupo.jaxrs.Idempotent;
import dev.cupo.jaxrs.RateLimited;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.Suspended;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.concurrent.TimeUnit;

@Path("/orders")
public class Orders {

    private static final String KEY = "Idempotency-Key";

    @POST
    @Path("/annotated")
    @Idempotent("annotated")
    public Response annotated(@HeaderParam(KEY) String key, String body) {
        return created(key, body);
    }

    @POST
    @Path("/by-path")
    public Response byPath(@HeaderParam(KEY) String key, String body) {
        return created(key, body);
    }

    @POST
    @Path("/form")
    @Consumes(MediaType.APPLICATION_FORM_URLENCODED)
    @Idempotent("annotated")
    public Response form(@HeaderParam(KEY) String key, @FormParam("item") String item) {
        return created(key, item);
    }

    @POST
    @Path("/suspended")
    @Idempotent("annotated")
    public void suspended(@HeaderParam(KEY) String key, String body, @Suspended AsyncResponse response) {
        new Thread(() -> response.resume(created(key, body))).start();
    }

    @POST
    @Path("/by-path/timeout")
    public void timeout(@HeaderParam(KEY) String key, @Suspended AsyncResponse response) {
        Runs.next(key);
        response.setTimeout(50, TimeUnit.MILLISECONDS);
    }

    @POST
    @Path("/by-path/cancelled")
    public void cancelled(@HeaderParam(KEY) String key, @Suspended AsyncResponse response) {
        Runs.next(key);
        response.cancel(5);
    }

    @POST
    @Path("/empty")
    @Idempotent("annotated")
    public Response empty(@HeaderParam(KEY) String key, @HeaderParam("X-Status") int status) {
        return Response.status(status).header("X-Run", Runs.next(key)).build();
    }

    @POST
    @Path("/limited")
    @Idempotent("annotated")
    @RateLimited({"attempts", "new-orders"})
    public Response limited(@HeaderParam(KEY) String key, String body) {
        return created(key, body);
    }

    @POST
    @Path("/sized")
    @RateLimited("attempts")
    public Response sized(String body) {
        return created(null, body);
    }

    private static Response created(String key, String body) {
        return Response.status(201)
                .type("text/plain;charset=UTF-8")
                .header("X-Run", Runs.next(key))
                .entity(body)
                .build();
    }
}
