package dev.cupo.suite.rest.app;

import dev.cupo.jaxrs.RateLimited;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.Suspended;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;

/** Every way for a resource to end. */
@Path("answers")
@Produces("text/plain")
@RateLimited({"answers", "answer-slots"})
public class Answers {

    @GET
    @Path("ok")
    public String ok() {
        return "ok";
    }

    @GET
    @Path("empty")
    public Response empty() {
        return Response.status(403).build();
    }

    @GET
    @Path("not-found")
    public String notFound() {
        throw new NotFoundException();
    }

    @GET
    @Path("mapped")
    public String mapped() {
        throw new IllegalStateException("Thrown on purpose");
    }

    @GET
    @Path("unmapped")
    public String unmapped() throws IOException {
        throw new IOException("Thrown on purpose");
    }

    @GET
    @Path("error")
    public String error() {
        throw new AssertionError("Thrown on purpose");
    }

    @GET
    @Path("later")
    public CompletionStage<String> later() {
        return CompletableFuture.supplyAsync(() -> "ok", CompletableFuture.delayedExecutor(20, TimeUnit.MILLISECONDS));
    }

    @GET
    @Path("timeout")
    public void timeout(@Suspended AsyncResponse response) {
        response.setTimeout(50, TimeUnit.MILLISECONDS);
    }
}
