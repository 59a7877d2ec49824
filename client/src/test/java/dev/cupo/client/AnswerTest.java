package dev.cupo.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.client.Reading.Limit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnswerTest {
    /** The server's clock is years from this machine's. It is 1,000,000,000 in Unix time. */
    private static final String DATE = "Sun, 09 Sep 2001 01:46:40 GMT";

    private static final Retries RETRIES = new Retries(5, ofSeconds(1), ofSeconds(120));

    @ParameterizedTest
    @ValueSource(
            strings = {
                " 20 ",
                "19.2",
                "20.0",
                "Sun, 09 Sep 2001 01:47:00 GMT",
                "Sunday, 09-Sep-01 01:47:00 GMT",
                "Sun Sep  9 01:47:00 2001"
            })
    void retryAfterIsMeasuredOnTheServersClock(String value) {
        assertThat(answer(Map.of("Retry-After", value)).retryAfter()).isEqualTo(ofSeconds(20));
    }

    @Test
    void aPolicyIsFoundInAnyLetterCase() {
        Answer answer = answer(Map.of("RateLimit-Policy", "DAILY;q=900;w=60", "RateLimit", "\"Daily\";a=7;c=1"));

        assertThat(answer.readings()).containsExactly(new Reading(new Limit("daily", 900), 7, ofSeconds(60)));
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "1, 0"})
    void theFiguresOfACachedResponseAreIgnored(String age, int readings) {
        assertThat(answer(Map.of("Age", age, "RateLimit", "api;a=0;w=9")).readings())
                .hasSize(readings);
    }

    @Test
    void policiesMayFollowTheLimit() {
        Answer answer = answer(Map.of("RateLimit-Limit", "10, 10;w=1, 50;w=60", "RateLimit-Remaining", "4"));

        assertThat(answer.readings()).containsExactly(new Reading(new Limit("", 10), 4, null));
    }

    @Test
    void aUnixResetIsMeasuredOnTheServersClock() {
        Answer answer = answer(
                Map.of("X-RateLimit-Limit", "30", "X-RateLimit-Remaining", "4", "X-RateLimit-Reset", "1000000007"));

        assertThat(answer.readings()).containsExactly(new Reading(new Limit("", 30), 4, ofSeconds(7)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-1", "soon", "1e3", "\"", ";;=,", "\"a\";r=x;t"})
    void malformedHeadersCountAsAbsent(String value) {
        Answer answer = answer(Map.of("Retry-After", value, "RateLimit", value, "RateLimit-Remaining", value));

        assertThat(answer.retryAfter()).isNull();
        assertThat(answer.readings()).isEmpty();
    }

    @Test
    void anEnormousWaitIsAboveAnyCap() {
        String huge = "9".repeat(40);
        Answer answer = answer(Map.of("Retry-After", huge, "RateLimit-Remaining", "0", "RateLimit-Reset", huge));

        assertThat(RETRIES.afterAnswer(answer, 1)).isNull();
        assertThat(answer.readings().get(0).reset()).isGreaterThan(Duration.ofDays(1000));
    }

    @Test
    void aWaitOfNothingStillBacksOffWithJitter() {
        Answer answer = answer(Map.of("Retry-After", "Sun, 09 Sep 2001 01:00:00 GMT"));

        assertThat(Stream.generate(() -> RETRIES.afterAnswer(answer, 2))
                        .limit(50)
                        .distinct())
                .hasSizeGreaterThan(1)
                .allSatisfy(wait -> assertThat(wait).isBetween(ofSeconds(1), ofSeconds(2)));
    }

    @Test
    void readsEveryIetfItemThatCountsRequests() {
        Answer answer = answer(Map.of(
                "RateLimit-Policy",
                        "\"a, \\\"b\\\";r=9\";q=100;w=60, day;q=900;w=86400, \"up\";q=5;qu=\"content-bytes\"",
                "RateLimit", "\"a, \\\"b\\\";r=9\"; r=5; t=9,day;a=7;pk=:YQ==:, \"up\";r=0",
                "X-RateLimit-Remaining", "1"));

        assertThat(answer.readings())
                .containsExactly(
                        new Reading(new Limit("a, \\\"b\\\";r=9", 100), 5, ofSeconds(9)),
                        new Reading(new Limit("day", 900), 7, ofSeconds(86_400)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"error": "Bad Request", "code": "too_long"}                | too_long
            {"error": {"details": {"code": "inner"}, "code": "outer"}}  | outer
            {"code": "cut_short", "detail": "abc                        | cut_short
            {"items": [{"code": "x"}], "code": 7}                       |
            ["code"]                                                    |
            Bad Gateway                                                 |
            """)
    void findsTheCode(String body, String code) {
        assertThat(ErrorCodes.find(body.getBytes(UTF_8), name -> null)).isEqualTo(code);
    }

    @Test
    void aDeeplyNestedBodyHasNoCode() {
        assertThat(ErrorCodes.find("[".repeat(60_000).getBytes(UTF_8), name -> null))
                .isNull();
    }

    @Test
    void findsTheCodeInACompressedBody() throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(body)) {
            gzip.write("{\"code\":\"rate_limited\"}".getBytes(UTF_8));
        }

        assertThat(ErrorCodes.find(body.toByteArray(), Map.of("Content-Encoding", "gzip")::get))
                .isEqualTo("rate_limited");
    }

    private static Answer answer(Map<String, String> headers) {
        Map<String, String> dated = new HashMap<>(headers);
        dated.put("Date", DATE);
        return Answer.of(429, dated::get, new byte[0], new Timekeeper(null, duration -> {}).serverTime(dated::get));
    }
}
