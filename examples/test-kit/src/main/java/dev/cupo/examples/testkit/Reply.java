package dev.cupo.examples.testkit;

import java.net.http.HttpResponse;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A whole HTTP response. */
public final class Reply {
    private final HttpResponse<String> response;

    Reply(HttpResponse<String> response) {
        this.response = response;
    }

    public int status() {
        return response.statusCode();
    }

    /** A header, or null if it is absent. Several lines are joined, so a header sent twice fails a comparison. */
    public @Nullable String header(String name) {
        List<String> lines = response.headers().allValues(name);
        return lines.isEmpty() ? null : String.join(", ", lines);
    }

    /** A header that must be there and be a number. */
    public long number(String name) {
        String value = header(name);
        if (value == null) {
            throw new AssertionError("No " + name + " in " + this);
        }
        return Long.parseLong(value);
    }

    public String body() {
        return response.body();
    }

    public JsonNode json() {
        return JsonMapper.shared().readTree(body());
    }

    /** The value that must be at a JSON pointer such as {@code /error/code}, as text. */
    public String text(String pointer) {
        JsonNode value = json().at(pointer);
        if (!value.isValueNode()) {
            throw new AssertionError("No value at " + pointer + " in " + this);
        }
        return value.asString();
    }

    @Override
    public String toString() {
        return status() + " " + response.headers().map() + " " + body();
    }
}
