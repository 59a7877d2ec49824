package dev.cupo.suite.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

public record Reply(HttpResponse<byte[]> response) {

    public int status() {
        return response.statusCode();
    }

    public List<String> headers(String name) {
        return response.headers().allValues(name);
    }

    /** The value of a header that must appear exactly once. */
    public String header(String name) {
        assertThat(headers(name)).as("%s of %s", name, this).hasSize(1);
        return headers(name).get(0);
    }

    public long limit() {
        return Long.parseLong(header("X-RateLimit-Limit"));
    }

    public long remaining() {
        return Long.parseLong(header("X-RateLimit-Remaining"));
    }

    public String text() {
        return new String(response.body(), UTF_8);
    }

    /** The body, which must be JSON in valid UTF-8. */
    public JsonNode json() {
        return JsonMapper.shared().readTree(response.body());
    }

    /** The limit that a refusal in the default body style names. */
    public String refusedBy() {
        assertThat(status()).as("status of %s", this).isEqualTo(429);
        return json().required("limit").asString();
    }

    @Override
    public String toString() {
        return "%s %s %s".formatted(response, response.headers().map(), text());
    }
}
