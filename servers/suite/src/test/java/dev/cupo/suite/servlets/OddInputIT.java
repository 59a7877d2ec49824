package dev.cupo.suite.servlets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.Connection;
import dev.cupo.suite.servlets.app.WitnessFilter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A server may turn odd input away by itself. What it lets in is counted, and never makes Cupo throw. */
class OddInputIT extends ServletsTestCase {

    static final String POLICY = """
            cupo.limit.odd.rate = 1/minute
            cupo.limit.odd.paths = /odd/{id}/*
            cupo.limit.odd.key = path:id, query:q, cookie:c, header:X-Key, bearer, form:f, ip
            """;

    static Stream<String> paths() {
        return Stream.of(
                "/odd/%",
                "/odd/%zz",
                "/odd/%ff%fe",
                "/odd/%00",
                "/odd/%0d%0aX-Injected:1",
                "/odd/%25%25",
                "/odd/%7Bx%7D",
                "/odd/ñ",
                "/odd/a;;;=;",
                "/odd/" + "a".repeat(4000),
                "/odd/a" + "/b".repeat(2000),
                "/odd/a?q=%",
                "/odd/a?q=%zz&%=%",
                "/odd/a?q=%ff",
                "/odd/a?&&==&q",
                "/odd/a?" + "q=1&".repeat(900),
                "/odd/a?q=" + "x".repeat(4000));
    }

    static Stream<String> headers() {
        return Stream.of(
                "Cookie: c",
                "Cookie: =;;c=\"; $Version=x",
                "Cookie: c=ÿþ",
                "Cookie: c=" + "x".repeat(4000),
                "Cookie: " + "a=b; ".repeat(150),
                "X-Key: ÿ\tþ",
                "X-Key: " + "k".repeat(4000),
                "X-Key: " + "k".repeat(20_000),
                "Authorization: Bearer",
                "Authorization: Bearer ÿ ÿ",
                "X-Forwarded-For: ,,,",
                "X-Forwarded-For: 999.1.1.1, [::, 127.0.0.1/2222222222",
                "X-Forwarded-For: " + "127.0.0.1,".repeat(400),
                "Accept-Language: ;q=,*;q=NaN,es-;q=9",
                "X-Request-Id: \"</x>\\",
                "Origin: ÿ",
                "Content-Type: application/x-www-form-urlencoded; charset=nonsense",
                "Content-Type: ;;;=");
    }

    @ParameterizedTest(name = "[{index}]")
    @MethodSource("paths")
    void anOddPathOrQuery(String path) {
        assertCountedOrTurnedAway(client.get(path));
    }

    @ParameterizedTest(name = "[{index}]")
    @MethodSource("headers")
    void anOddHeader(String line) {
        int colon = line.indexOf(':');
        assertCountedOrTurnedAway(client.post("/odd/a?q=1")
                .header(line.substring(0, colon), line.substring(colon + 2))
                .header("Content-Length", "0"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"f=%", "f=%ff&%zz", "&&=="})
    void anOddForm(String form) {
        List<Integer> statuses = client.post("/odd/a?q=1")
                .body("application/x-www-form-urlencoded", form)
                .statuses(2);

        assertThat(statuses).isIn(List.of(200, 429), List.of(400, 400));
    }

    private static void assertCountedOrTurnedAway(Call call) {
        try (Connection first = call.open()) {
            int status = first.status();
            assertThat(status).isNotEqualTo(WitnessFilter.THROWN);

            boolean servletRan = status == 200 && first.reaches("done");
            assertThat(call.rawStatus()).isEqualTo(servletRan ? 429 : status);
        }
    }

    @Test
    void ordinaryInputReachesTheServlet() {
        try (Connection ordinary = client.get("/odd/a").open()) {
            assertThat(ordinary.reaches("done")).isTrue();
        }
    }
}
