package dev.cupo.suite.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.suite.harness.AlsoOnCxf;
import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.Reply;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Path rules in front of the Jakarta REST implementation's own routing. */
@AlsoOnCxf
class RoutingIT extends RestTestCase {

    static final String POLICY = """
            cupo.limit.routed.rate = 1/minute
            cupo.limit.routed.paths = /api/methods/routed, /api/missing
            """;

    @ParameterizedTest
    @CsvSource({
        "404, POST, missing, text/plain, text/plain",
        "405, PUT, methods/routed, text/plain, text/plain",
        "406, POST, methods/routed, text/plain, image/png",
        "415, POST, methods/routed, image/png, text/plain"
    })
    void aRequestThatReachesNoMethodIsCounted(int status, String method, String path, String type, String accept) {
        Call call = client.call(method, "/api/" + path).body(type, "").header("Accept", accept);

        Reply first = call.send();

        assertThat(first.status()).isEqualTo(status);
        assertThat(first.remaining()).isZero();
        assertThat(call.send().refusedBy()).isEqualTo("routed");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/api/methods/routed/",
                "/api/methods/routed//",
                "/api/methods//routed",
                "/api//methods/routed",
                "/api;a=1/methods/routed",
                "/api/methods;a=1/routed;b",
                "/api/methods/routed/;a=1",
                "/api/methods/%72outed",
                "/api/methods/%2572outed",
                "/%61pi/methods/routed",
                "/api/methods/./routed",
                "/api/x/../methods/routed",
                "/api/methods%2Frouted",
                "/api/methods/routed%3Ba=1",
                "/api/methods/routed%20"
            })
    void noSpellingOfASpentPathReachesItsResource(String variant) {
        assertThat(post("/api/methods/routed")).isEqualTo("the resource");

        assertThat(post(variant)).doesNotContain("the resource");
    }

    private String post(String path) {
        return client.post(path).body("text/plain", "").send().text();
    }
}
