package dev.cupo.errors;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The body of a refused MCP tool call: a JSON-RPC result with {@code isError}. The refusal is JSON in its text, not
 * structured content, which clients would check against the tool's own schema.
 *
 * @param id the call's JSON-RPC id, a string or a number
 */
public record ToolError(@Nullable Object id) implements BodyStyle {

    @Override
    public Body render(Explanation explanation) {
        Refusal refusal = explanation.refusal();
        Refusal.Retry retry = refusal.retry();
        JsonObject error = new JsonObject()
                .with("code", explanation.code())
                .with("message", explanation.message())
                .with("limit", refusal.label())
                .withOptional("field", refusal.field())
                .withOptional("retry_after_secs", retry == null ? null : retry.seconds())
                .withMissing(explanation.members());
        JsonObject result = new JsonObject()
                .with("resultType", "complete")
                .with("content", List.of(new JsonObject().with("type", "text").with("text", error.toJson())))
                .with("isError", true);
        JsonObject response =
                new JsonObject().with("jsonrpc", "2.0").with("id", id).with("result", result);
        return new Body("application/json", response.toJson().getBytes(UTF_8), explanation.language());
    }
}
