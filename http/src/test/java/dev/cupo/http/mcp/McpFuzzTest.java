package dev.cupo.http.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.http.body.BodyException;
import dev.cupo.http.body.Payload;
import dev.cupo.testing.FuzzTarget;
import java.util.Optional;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** A call that a server would run is found or refused, and a result's status does not depend on how it is flushed. */
class McpFuzzTest extends FuzzTarget {
    @Override
    protected void check(byte[] input) {
        checkCall(new Payload(input));

        ResultScanner scanner = new ResultScanner();
        int byteByByte = IntStream.range(0, input.length)
                .map(i -> scanner.feed(input, i, i + 1))
                .sum();
        int atOnce = input.length == 0 ? ResultScanner.NONE : new ResultScanner().feed(input, 0, input.length);
        if (new Payload(input).isPlainJson()) {
            assertThat(byteByByte).isEqualTo(atOnce);
        }
    }

    private static void checkCall(Payload payload) {
        Optional<JsonNode> message = payload.asJson();
        ToolCall call;
        try {
            call = McpEndpoints.callIn(payload.asBody());
        } catch (BodyException refused) {
            assertThat(payload.isPlainJson() && message.orElseThrow().isObject())
                    .as("a plain message is refused")
                    .isFalse();
            return;
        }
        message.ifPresent(json -> compare(json, call));
    }

    private static void compare(JsonNode message, ToolCall call) {
        JsonNode name = message.at("/params/name");
        if (!"tools/call".equals(message.path("method").stringValue(null))) {
            assertThat(call).isNull();
        } else if (name.isString()) {
            assertThat(call.tool()).isEqualTo(name.stringValue());
            message.at("/params/arguments").properties().stream()
                    .filter(argument -> argument.getValue().isString())
                    .forEach(argument -> assertThat(call.arguments())
                            .containsEntry(
                                    argument.getKey(), argument.getValue().stringValue()));
        }
    }
}
