package dev.cupo.admin.reply;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.http.Reply;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Responses that nothing caches, sniffs or frames. */
public final class Replies {
    private Replies() {}

    public static Reply json(int status, String json) {
        return of(status, "application/json", json, Map.of());
    }

    /** A page that may run and load only what the policy's sources allow. */
    public static Reply html(String html, String sources) {
        String policy = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " + sources;
        return of(200, "text/html;charset=UTF-8", html, Map.of("Content-Security-Policy", policy));
    }

    static Reply of(int status, String contentType, String body, Map<String, String> headers) {
        Map<String, String> all = new HashMap<>(headers);
        all.put("Content-Type", contentType);
        all.put("Cache-Control", "no-store");
        all.put("X-Content-Type-Options", "nosniff");
        all.put("Referrer-Policy", "same-origin");
        return with(new Reply(status, Map.of(), body.getBytes(UTF_8)), all);
    }

    public static Reply with(Reply reply, Map<String, String> headers) {
        Map<String, List<String>> all = new HashMap<>(reply.headers());
        headers.forEach((name, value) -> all.put(name, List.of(value)));
        return new Reply(reply.status(), all, reply.body());
    }
}
