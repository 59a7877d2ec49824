package dev.cupo.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cupo.Facts;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class McpTest {
    private static final String POLICY = """
            cupo.mcp.paths = /mcp
            cupo.limit.resends.rate = 1/minute
            cupo.limit.resends.paths = POST /resend, TOOL resend
            cupo.limit.closed.rate = 0/minute
            cupo.limit.closed.paths = none
            """;
    private static final String JSON = "application/json";
    private static final String EVENTS = "text/event-stream";
    private static final String SUCCESS = "{\"id\":7,\"result\":{\"content\":[{\"isError\":true}],\"text\":\"año\"}}";
    private static final String FAILURE = "{\"id\":7,\"error\":{\"code\":-32603,\"message\":\"Refused\"}}";
    private static final String PROGRESS = ": ping\r\n\r\ndata: {\"method\":\"notifications/progress\"}\r\n\r\n";

    @RegisterExtension
    final Site site = new Site();

    private Call message(String json) {
        return site.call("POST", "/mcp").sending(json.replace('`', '"'));
    }

    private Call tool(String name, String arguments) {
        return message(
                "{`params`:{`arguments`:{%s},`name`:`%s`},`method`:`tools/call`,`id`:7}".formatted(arguments, name));
    }

    /** As an MCP library runs a tool: it catches what that throws. */
    private Call refusedInside() {
        return tool("other", "")
                .handledBy(admission -> assertThat(catchThrowable(() -> admission.require("closed")))
                        .isInstanceOf(RefusedException.class));
    }

    @Test
    void aCallCountsThoughNoNumberHoldsItsArgument() {
        site.deploy(POLICY);

        assertThat(tool("resend", "`a`:1e99999999999").send().received).isNotNull();
        assertThat(tool("resend", "`a`:1e99999999999").send().body).contains("\"isError\":true");
    }

    @Test
    void aRefusalIsAToolErrorWithTheCallsId() {
        site.deploy(POLICY);
        site.call("POST", "/resend").send();

        Call call = message("{`id`:`a\\`b`,`method`:`tools/call`,`params`:{`name`:`resend`}}")
                .with("Mcp-Name", "other")
                .send();

        assertThat(call.status).isEqualTo(200);
        assertThat(call.received).isNull();
        assertThat(call.rateHeaders("X-RateLimit-")).startsWith("1 0 ");
        assertThat(call.body)
                .contains("\"id\":\"a\\\"b\"", "\"isError\":true")
                .contains("\\\"code\\\":\\\"rate_limited\\\"", "\\\"limit\\\":\\\"resends\\\"")
                .contains("\\\"retry_after_secs\\\":60");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{`id`:1,`method`:`initialize`,`params`:{`name`:`resend`}}",
                "{`id`:1,`result`:{`method`:`tools/call`,`params`:{`name`:`resend`}}}",
                "[{`method`:`ping`},{`method`:`tools/list`}]",
                "{`method`:`ping`",
                ""
            })
    void otherMessagesPassUntouched(String json) {
        site.deploy(POLICY + "cupo.limit.resends.cost = 2");

        Call call =
                message(json).with("Mcp-Name", "resend").writing(JSON, FAILURE).send();

        assertThat(call.received).asString(UTF_8).isEqualTo(json.replace('`', '"'));
        assertThat(call.body).isEqualTo(FAILURE);
        assertThat(call.response).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{`method`:`tools/call`,`params`:{`name`:`resend`}}]",
                "{`method`:`ping`} {`method`:`tools/call`,`params`:{`name`:`resend`}}",
                "{`method`:`tools/call`,`params`:{`name`:`resend`,`name`:`other`}}",
                "{`method`:`tools/call`,`params`:{`name`:`resend`,`arguments`:{`a`:1,`a`:2}}}",
                "{`a`:bare,`method`:`tools/call`,`params`:{`name`:`resend`}}"
            })
    void aCallThatCouldBeReadOtherwiseIsRefused(String json) {
        site.deploy(POLICY);

        assertThat(message(json).send().outcome()).isEqualTo("400 unreadable_body");
    }

    @ParameterizedTest
    @CsvSource({"7, 7", "0.70e1, 7", "`7`, 7", "true, true", "1e999999999, 1E+999999999", "null, ", "[7], "})
    void theResolverSeesTheToolAndItsArguments(String argument, String fact) {
        List<String> seen = new ArrayList<>();
        CallerResolver resolver = request -> {
            seen.add(request.get("tool"));
            seen.add(request.get("argument:id"));
            return Facts.of("company", "acme");
        };
        site.with("test.Callers", resolver).deploy(POLICY + """
                cupo.facts = company
                cupo.resolver = test.Callers
                cupo.limit.resends.key = company
                """);

        tool("resend", "`id`:" + argument).send();

        assertThat(seen).containsExactly("resend", fact);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "200 | {`result`:{`isError`:false}}",
                "200 | {`result`:{}}",
                "422 | {`result`:{`content`:[],`isError`:true},`id`:7}",
                "400 | {`error`:{`code`:-32602}}",
                "500 | {`error`:{`code`:-32603}}"
            })
    void theResultStandsInForTheStatus(int status, String result) {
        site.deploy(POLICY + "cupo.limit.resends.count = !" + status);
        String json = result.replace('`', '"');
        String events = PROGRESS + "event: message\ndata: " + json + "\n\n";

        assertThat(tool("resend", "").writing(JSON, json).inPiecesOf(1).send().body)
                .isEqualTo(json);
        assertThat(tool("resend", "").writing(EVENTS, events).inPiecesOf(3).send().body)
                .isEqualTo(events);
        assertThat(site.call("POST", "/resend").answered(201).send().status).isEqualTo(201);
        assertThat(site.call("POST", "/resend").send().status).isEqualTo(429);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 1000})
    void aRefusalInsideAToolTakesThePlaceOfTheLibrarysReport(int piece) {
        site.deploy(POLICY);
        String refusal = tool("other", "")
                .handledBy(admission -> admission.require("closed"))
                .send()
                .body;

        Call json = refusedInside().writing(JSON, FAILURE).inPiecesOf(piece).send();
        Call stream = refusedInside()
                .writing(EVENTS, PROGRESS + "data: " + FAILURE + "\n\n")
                .inPiecesOf(piece)
                .send();
        Call page = refusedInside().answered(500).writing("text/html", "<p>").send();

        assertThat(refusal).contains("\"isError\":true", "closed");
        assertThat(json.body).isEqualTo(refusal);
        assertThat(stream.body).isIn(refusal, PROGRESS + "data: " + refusal + "\n\n");
        assertThat(page.body).isEqualTo(refusal);
        assertThat(page.status).isEqualTo(200);
    }

    @Test
    void aToolThatRecoversKeepsItsResult() {
        site.deploy(POLICY);

        assertThat(refusedInside().writing(JSON, SUCCESS).inPiecesOf(5).send().body)
                .isEqualTo(SUCCESS);
    }

    @Test
    void aSizeErrorOfAToolIsAToolError() {
        site.deploy(POLICY + """
                cupo.size.batch.paths = TOOL batch
                cupo.size.batch.array./params/arguments/items = 1
                """);

        Call call = tool("batch", "`items`:[1,2]").send();

        assertThat(call.status).isEqualTo(200);
        assertThat(call.body).contains("too_many_items", "\"isError\":true");
        assertThat(tool("other", "`items`:[1,2]").send().received).isNotNull();
    }
}
