package dev.cupo.admin.reply;

import dev.cupo.errors.JsonObject;
import dev.cupo.http.Reply;
import java.util.HashMap;
import java.util.Map;

/** Ends a request with an error, as {@code application/problem+json}. */
public final class Problem extends RuntimeException {
    private final int status;
    private final transient Map<String, String> headers = new HashMap<>();

    public Problem(int status, String detail) {
        super(detail, null, false, false);
        this.status = status;
    }

    /** {@code GET} includes {@code HEAD}. */
    public static void requireMethod(String allowed, String method) {
        if (!allowed.equals(method.equals("HEAD") ? "GET" : method)) {
            throw new Problem(405, "Use " + allowed + ".").with("Allow", allowed);
        }
    }

    public Problem with(String header, String value) {
        headers.put(header, value);
        return this;
    }

    /** This problem's status and headers, on another body. */
    public Reply shownAs(Reply page) {
        return Replies.with(new Reply(status, page.headers(), page.body()), headers);
    }

    public Reply reply() {
        JsonObject body = new JsonObject().with("status", status).with("detail", getMessage());
        return Replies.of(status, "application/problem+json", body.toJson(), headers);
    }
}
