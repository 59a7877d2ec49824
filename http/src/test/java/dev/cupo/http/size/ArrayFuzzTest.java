package dev.cupo.http.size;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.http.body.BodyException;
import dev.cupo.http.body.JsonBody;
import dev.cupo.http.body.Payload;
import dev.cupo.testing.FuzzTarget;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** An array that the application would find too long is refused, and plain JSON that has none is not. */
class ArrayFuzzTest extends FuzzTarget {
    private static final SizeRule.Objection OBJECTION = new SizeRule.Objection("size", null, null);
    private static final List<ArrayLimit> LIMITS = List.of(
            ArrayLimit.of("/", 3, OBJECTION),
            ArrayLimit.of("/1", 1, OBJECTION),
            ArrayLimit.of("/a", 2, OBJECTION),
            ArrayLimit.of("/a/*/b", 1, OBJECTION));

    @Override
    protected void check(byte[] input) {
        Payload payload = new Payload(input);
        boolean refused = isRefused(payload);
        boolean tooLong = payload.asJson().filter(ArrayFuzzTest::isTooLong).isPresent();
        if (tooLong || payload.isPlainJson()) {
            assertThat(refused).isEqualTo(tooLong);
        }
    }

    private static boolean isRefused(Payload payload) {
        try {
            JsonBody.inspect(payload.asBody(), () -> new ArrayCount(LIMITS));
            return false;
        } catch (BodyException e) {
            return true;
        }
    }

    private static boolean isTooLong(JsonNode body) {
        JsonNode a = body.path("a");
        List<JsonNode> items = a.isArray() ? a.valueStream().toList() : List.of(a.path("*"));
        return length(body) > 3
                || length(body.at("/1")) > 1
                || length(a) > 2
                || items.stream().anyMatch(item -> length(item.path("b")) > 1);
    }

    private static int length(JsonNode node) {
        return node.isArray() ? node.size() : 0;
    }
}
