package dev.cupo.suite.bodies;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.suite.harness.AlsoOnCxf;
import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.Connection;
import dev.cupo.suite.harness.Reply;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SizesIT extends BodiesTestCase {

    static final String POLICY = """
            cupo.size.small.paths = /echo/small/*, /api/orders/sized
            cupo.size.small.body = 1KB
            cupo.size.small.query.limit = 100
            cupo.size.lines.paths = /echo/small/stream, /api/orders/sized
            cupo.size.lines.array./lines = 2
            cupo.limit.logins.rate = 1/minute
            cupo.limit.logins.paths = /echo/login/*
            cupo.limit.logins.key = form:title
            """;

    @AlsoOnCxf
    @ParameterizedTest
    @ValueSource(strings = {"/echo/small/stream", "/echo/small/reader", "/api/orders/sized"})
    void aBodyMayHaveExactlyTheMaximum(String path) {
        String most = "ñ".repeat(512);

        assertThat(client.post(path).body(TEXT, most).send().text()).endsWith(most);
        assertThat(client.post(path).chunkedBody(TEXT, most).send().text()).endsWith(most);
        assertThat(error(client.post(path).body(TEXT, most + "x").send())).isEqualTo("413 body_too_large");
        assertThat(error(client.post(path).chunkedBody(TEXT, most + "x").send()))
                .isEqualTo("413 body_too_large");
    }

    @AlsoOnCxf
    @ParameterizedTest
    @ValueSource(strings = {"/echo/small/stream", "/api/orders/sized"})
    void theRefusalDoesNotWaitForTheRestOfTheBody(String path) {
        try (Connection declared = client.post(path)
                        .header("Content-Type", TEXT)
                        .header("Content-Length", "100000")
                        .open();
                Connection chunked = client.post(path)
                        .header("Content-Type", TEXT)
                        .header("Transfer-Encoding", "chunked")
                        .open()) {
            declared.send("x");
            chunked.send("500\r\n" + "x".repeat(0x500) + "\r\n");

            assertThat(declared.status()).isEqualTo(413);
            assertThat(chunked.status()).isEqualTo(413);
        }
    }

    @AlsoOnCxf
    @ParameterizedTest
    @ValueSource(strings = {"/echo/small/stream", "/api/orders/sized"})
    void arraysAndQueryValuesAreRefusedByName(String path) {
        Reply lines = client.post(path).body(JSON, "{\"lines\":[1,2,3]}").send();
        Reply limit = client.post(path + "?limit=101").body(JSON, "{}").send();

        assertThat(error(lines)).isEqualTo("422 too_many_items");
        assertThat(lines.text()).contains("/lines");
        assertThat(error(limit)).isEqualTo("422 value_too_large");
        assertThat(client.post(path + "?limit=100")
                        .body(JSON, "{\"lines\":[1,2]}")
                        .send()
                        .text())
                .endsWith("{\"lines\":[1,2]}");
    }

    @AlsoOnCxf
    @Test
    void aSizeErrorCountsInAnAnnotationsLimit() {
        Reply refusal = client.post("/api/orders/sized")
                .header("X-User", "ana")
                .body(TEXT, "x".repeat(2000))
                .send();

        assertThat(refusal.status()).isEqualTo(413);
        assertThat(refusal.remaining()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"async", "async-dispatch", "non-blocking"})
    void asynchronousWorkReadsAChunkedBodyThatWasMeasured(String action) {
        assertThat(client.post("/echo/small/" + action)
                        .chunkedBody(TEXT, "one two three")
                        .send()
                        .text())
                .isEqualTo("one two three");
    }

    @Test
    void aChunkedFormThatAnEarlierFilterParsedIsStillMeasured() {
        Call fits = client.post("/echo/small/form").chunkedBody(FORM, "a=" + "x".repeat(1022));
        Call over = client.post("/echo/small/form").chunkedBody(FORM, "a=" + "x".repeat(2000));

        assertThat(fits.header("X-Csrf", "1").send().status()).isEqualTo(201);
        assertThat(error(over.header("X-Csrf", "1").send())).isEqualTo("413 body_too_large");
    }

    @Test
    void aFormThatGaveAFactCanStillBeReadAsBytes() {
        assertThat(client.post("/echo/login/stream")
                        .body(FORM, "title=a&b=c")
                        .send()
                        .text())
                .isEqualTo("title=a&b=c");
        assertThat(client.post("/echo/login/form").body(FORM, "title=b").send().text())
                .isEqualTo("title[b]");
        assertThat(client.post("/echo/login/form")
                        .body(FORM, "title=%61")
                        .send()
                        .refusedBy())
                .isEqualTo("logins");
    }
}
