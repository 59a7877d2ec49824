package dev.cupo.examples.documents;

import static dev.cupo.examples.documents.Customer.inBackground;
import static dev.cupo.examples.documents.Replies.assertEach;
import static dev.cupo.examples.documents.Replies.assertRefused;
import static dev.cupo.examples.documents.Replies.assertShows;
import static dev.cupo.examples.documents.Replies.assertStatus;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.examples.testkit.Deployment;
import dev.cupo.examples.testkit.Reply;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The MCP endpoint, called by the official SDK's client. The clock stands at the start of a minute. */
class McpIT {
    @AutoClose
    private static final Deployment API = Deployment.start();

    private final Operator operator = Operator.at(API.client());
    private final Customer live = Customer.signUp(API.client());

    @AutoClose
    private final McpSyncClient agent = McpClient.sync(
                    HttpClientStreamableHttpTransport.builder(API.uri().toString())
                            .customizeClient(client -> client.proxy(HttpClient.Builder.NO_PROXY))
                            .requestBuilder(HttpRequest.newBuilder().header("Authorization", "Bearer " + live.key()))
                            .build())
            .build();

    @BeforeEach
    void connect() {
        operator.startTheAuthority();
        agent.initialize();
    }

    @Test
    void restMcpAndThePortalCountTogether() {
        String id = succeeded(create(10)).get("id").asString();
        assertThat(succeeded(call("get_document", id)).get("status").asString()).isEqualTo("accepted");
        assertShows(live.read(), 300, 298);

        assertShows(live.resend(id), 100, 98);
        assertEach(2, 200, () -> live.client().post(live.portal("/documents/" + id + "/deliver")));
        succeeded(call("resend_document", id));
        succeeded(call("resend_document", id));

        assertToolRefused(call("resend_document", id), "rate_limited", "document_resends", 86_400);
        assertShows(assertRefused(live.resend(id), "rate_limited", "document_resends"), 100, 92);
        assertThat(live.used("resends")).isEqualTo(5);
    }

    @Test
    void aToolThatFailsIsNoResend() {
        assertThat(failed(call("resend_document", "none")).get("code").asString())
                .isEqualTo("not_found");

        assertThat(live.used("resends")).isZero();
        assertThat(live.used("writes")).isEqualTo(1);
    }

    @Test
    void aCallWithNoCompanyIdIsFreeAndSoAreOtherMessages() {
        assertThat(agent.listTools().tools()).map(Tool::name).contains("create_document", "resend_document");
        assertThat(succeeded(call("list_companies", Map.of())).get(0).asString())
                .isEqualTo(live.company());
        assertThat(call("get_document", Map.of("document_id", "1")).isError()).isTrue();

        assertThat(live.used("reads")).isZero();
        assertThat(live.used("writes")).isZero();
    }

    @Test
    void aRefusalIsAToolErrorInAnHttp200WithTheRateHeaders() {
        assertEach(100, 202, live::issue);

        assertToolRefused(create(0), "rate_limited", "writes", 60);
        Reply reply = live.client()
                .header("Accept", "application/json, text/event-stream")
                .post("/mcp", """
                {"jsonrpc": "2.0", "id": 7, "method": "tools/call", "params": {"name": "create_document",
                 "arguments": {"company_id": "%s", "buyer": "900100200", "total": 1}}}
                """.formatted(live.company()));
        assertShows(assertStatus(reply, 200), 100, 0);
        assertThat(reply.text("/id")).isEqualTo("7");
        assertThat(live.documents()).isEqualTo(100);
    }

    @Test
    void aRefusalFromWithinTheToolIsAToolErrorToo() {
        operator.stopTheAuthority();
        live.batch(1000);

        assertToolRefused(create(0), "in_flight_limited", "in_flight", 30);
        assertThat(live.used("writes")).isEqualTo(2);
    }

    @Test
    void aToolThatWaitsNeedsOneOfTheSlotsOfRest() {
        operator.stopTheAuthority();
        List<CompletableFuture<Reply>> open = inBackground(5, live::issueAndWait);
        live.awaitUsed("in_flight", 5);

        assertToolRefused(create(10), "concurrency_limited", "sync_open", 25);
        assertThat(succeeded(create(0)).get("status").asString()).isEqualTo("pending");

        operator.startTheAuthority();
        open.forEach(reply -> assertStatus(reply.join(), 201));
    }

    @Test
    void namingAnotherCompanySpendsOnlyTheCallersQuota() {
        Customer other = Customer.signUp(API.client());
        String theirs = other.accepted();
        String deliver = "/documents/" + theirs + "/deliver";

        for (int i = 0; i < 6; i++) {
            failed(call("resend_document", Map.of("company_id", other.company(), "document_id", theirs)));
            assertStatus(live.client().post(other.api(deliver)), 404);
            assertStatus(live.client().post(other.portal(deliver)), 404);
        }

        assertThat(live.used("writes")).isEqualTo(18);
        assertShows(assertStatus(other.resend(theirs), 200), 100, 98);
    }

    @Test
    void theEndpointNeedsAKey() {
        assertStatus(API.client().post("/mcp", "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"tools/list\"}"), 401);
    }

    private CallToolResult create(int wait) {
        return call(
                "create_document",
                Map.of("company_id", live.company(), "buyer", "900100200", "total", 1, "wait", wait));
    }

    private CallToolResult call(String tool, String document) {
        return call(tool, Map.of("company_id", live.company(), "document_id", document));
    }

    private CallToolResult call(String tool, Map<String, Object> arguments) {
        return agent.callTool(CallToolRequest.builder(tool).arguments(arguments).build());
    }

    private static void assertToolRefused(CallToolResult result, String code, String limit, long seconds) {
        JsonNode error = failed(result);
        assertThat(error.path("code").asString()).as("%s", error).isEqualTo(code);
        assertThat(error.path("limit").asString()).isEqualTo(limit);
        assertThat(error.path("retry_after_secs").asLong()).isEqualTo(seconds);
    }

    private static JsonNode succeeded(CallToolResult result) {
        return json(result, false);
    }

    private static JsonNode failed(CallToolResult result) {
        return json(result, true);
    }

    private static JsonNode json(CallToolResult result, boolean isError) {
        assertThat(result.isError()).as("%s", result).isEqualTo(isError);
        return JsonMapper.shared().readTree(((TextContent) result.content().get(0)).text());
    }
}
