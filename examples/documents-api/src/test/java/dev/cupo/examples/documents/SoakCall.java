package dev.cupo.examples.documents;

import dev.cupo.examples.testkit.Reply;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * One request, as the client saw it. Times are epoch milliseconds, and what is absent is empty or 0.
 *
 * @param subject its idempotency key, or the document that it resends
 * @param status for a tool, 429 if a limit refused it and 422 for any other error
 * @param shown its X-RateLimit-Limit
 * @param document the id in its answer
 */
record SoakCall(
        Kind kind,
        SoakServer server,
        String subject,
        long sent,
        long received,
        int status,
        String refusedBy,
        long shown,
        String document,
        boolean replayed) {

    enum Kind {
        READ,
        LOOK_UP,
        WRITE,
        BATCH,
        RESEND,
        WAIT,
        REPEAT,
        TEST
    }

    static SoakCall make(Kind kind, SoakServer server, String subject, Supplier<Reply> request) {
        long sent = System.currentTimeMillis();
        Reply reply;
        try {
            reply = request.get();
        } catch (UncheckedIOException lost) {
            return new SoakCall(kind, server, subject, sent, System.currentTimeMillis(), 0, "", 0, "", false);
        }
        long received = System.currentTimeMillis();
        JsonNode body = reply.body().startsWith("{")
                ? reply.json()
                : JsonMapper.shared().createObjectNode();
        int status = reply.status();
        if (body.has("error")) {
            status = 500;
        } else if (body.at("/result/isError").asBoolean(false)) {
            body = JsonMapper.shared()
                    .readTree(body.at("/result/content/0/text").asString());
            status = body.has("limit") ? 429 : 422;
        }
        return new SoakCall(
                kind,
                server,
                subject,
                sent,
                received,
                status,
                status == 429 ? body.path("limit").asString() : "",
                reply.header("X-RateLimit-Limit") == null ? 0 : reply.number("X-RateLimit-Limit"),
                body.path("id").asString(""),
                "replayed".equals(reply.header("Idempotency-Status")));
    }

    boolean answered() {
        return status != 0;
    }

    boolean succeeded() {
        return status / 100 == 2;
    }

    boolean overlaps(long from, long to) {
        return received >= from && sent <= to;
    }
}
