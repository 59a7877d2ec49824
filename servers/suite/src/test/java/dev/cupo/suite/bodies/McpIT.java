package dev.cupo.suite.bodies;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.Reply;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class McpIT extends BodiesTestCase {

    static final String POLICY = """
            cupo.mcp.paths = /mcp
            cupo.fact.company = argument:company, query:company
            cupo.limit.resends.rate = 2/minute
            cupo.limit.resends.paths = POST /echo/resend/*, TOOL resend
            cupo.limit.resends.key = company
            cupo.limit.resends.count = !422
            cupo.limit.guarded.rate = 1/minute
            cupo.limit.guarded.paths = none
            """;

    @Test
    void toolCallsAndRestCountTogetherAndARefusalIsAToolError() {
        assertThat(client.post("/echo/resend/stream?company=acme").send().remaining())
                .isEqualTo(1);
        assertThat(call("resend", "acme").send().remaining()).isZero();

        Reply refusal = call("resend", "acme").send();

        assertThat(refusal.status()).isEqualTo(200);
        assertThat(refusal.remaining()).isZero();
        assertRefusal(refusal.text(), "resends");
        assertThat(call("resend", "other").send().remaining()).isEqualTo(1);
    }

    @Test
    void aResultWithIsErrorCountsAs422() {
        call("resend", "invalid").statuses(2);
        call("resend", "invalid").header("Accept", "text/event-stream").statuses(2);

        assertThat(call("resend", "invalid").send().json().at("/result/read/id").asInt())
                .isEqualTo(7);
    }

    @Test
    void aRefusalInsideAToolReplacesTheLibrarysReport() {
        assertThat(call("guarded", "acme").send().json().at("/result/isError").asBoolean(true))
                .isFalse();

        Reply refusal = call("guarded", "acme").send();

        assertThat(refusal.status()).isEqualTo(200);
        assertThat(refusal.remaining()).isZero();
        assertRefusal(refusal.text(), "guarded");
    }

    @Test
    void itDoesSoInAStreamThatHasBegun() {
        Call streamed = call("guarded", "acme").header("Accept", "text/event-stream");
        assertThat(streamed.send().text()).contains("\"isError\":false");

        List<String> events = streamed.send()
                .text()
                .lines()
                .filter(line -> line.startsWith("data: "))
                .toList();

        assertThat(events).hasSize(2).first().asString().contains("notifications/progress");
        assertRefusal(events.get(1).substring("data: ".length()), "guarded");
    }

    @Test
    void otherMessagesPassUntouched() {
        String message = "{\"id\":7,\"method\":\"prompts/get\",\"params\":{\"name\":\"resend\",\"note\":\"año\"}}";

        for (int i = 0; i < 3; i++) {
            Reply reply = client.post("/mcp").chunkedBody(JSON, message).send();

            assertThat(reply.text()).contains(message);
            assertThat(reply.headers("X-RateLimit-Limit")).isEmpty();
        }
    }

    private Call call(String tool, String company) {
        return client.post("/mcp").body(JSON, """
                {"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":"%s","arguments":{"company":"%s"}}}\
                """.formatted(tool, company));
    }

    private static void assertRefusal(String message, String limit) {
        JsonNode response = JsonMapper.shared().readTree(message);
        JsonNode error = JsonMapper.shared()
                .readTree(response.requiredAt("/result/content/0/text").asString());

        assertThat(response.required("id").asInt()).isEqualTo(7);
        assertThat(response.requiredAt("/result/isError").asBoolean()).isTrue();
        assertThat(error.required("code").asString()).isEqualTo("rate_limited");
        assertThat(error.required("limit").asString()).isEqualTo(limit);
        assertThat(error.required("retry_after_secs").asInt()).isEqualTo(60);
    }
}
