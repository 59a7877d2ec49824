package dev.cupo.suite.rest.app;

import dev.cupo.jaxrs.RateLimited;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.Suspended;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.StreamingOutput;
import jakarta.ws.rs.sse.Sse;
import jakarta.ws.rs.sse.SseEventSink;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** Responses that stay open until {@code finish} is called, or their client leaves. */
@Path("streams")
public class Streams {

    private static final Queue<Runnable> ENDINGS = new ConcurrentLinkedQueue<>();

    @GET
    @Path("suspended")
    @Produces("text/plain")
    @RateLimited("answer-slots")
    public void suspended(@Suspended AsyncResponse response) {
        ENDINGS.add(() -> response.resume("resumed"));
    }

    @GET
    @Path("events")
    @Produces(MediaType.SERVER_SENT_EVENTS)
    @RateLimited({"answers", "answer-slots"})
    @SuppressWarnings("FutureReturnValueIgnored")
    public void events(@Context Sse sse, @Context SseEventSink sink) {
        ENDINGS.add(sink::close);
        sink.send(sse.newEvent("held"));
    }

    @GET
    @Path("endless")
    @Produces(MediaType.APPLICATION_OCTET_STREAM)
    @RateLimited("answer-slots")
    public StreamingOutput endless() {
        return out -> {
            while (true) {
                out.write(new byte[8192]);
                out.flush();
            }
        };
    }

    @GET
    @Path("open")
    @Produces("text/plain")
    public String open() {
        return Integer.toString(ENDINGS.size());
    }

    @GET
    @Path("finish")
    public void finish() {
        Stream.generate(ENDINGS::poll).takeWhile(Objects::nonNull).forEach(Runnable::run);
    }
}
