package dev.cupo.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RateHeadersTest {
    private static final String X = "X-RateLimit-";
    private static final String SECONDS = "cupo.headers = x-ratelimit-seconds\n";
    private static final String TWO_A_MINUTE = """
            cupo.limit.api.rate = 2/minute
            cupo.limit.api.paths = /*
            """;
    private static final String FIVE_AN_HOUR = """
            cupo.limit.hour.rate = 5/hour
            cupo.limit.hour.paths = /*
            """;

    @RegisterExtension
    final Site site = new Site();

    @Test
    void theDefaultStyleGivesResetInUnixSecondsRoundedUp() {
        site.deploy(TWO_A_MINUTE);

        assertThat(site.get("/").send().rateHeaders(X)).isEqualTo("2 1 " + (Site.START + 61));
    }

    @Test
    void stylesAddUp() {
        site.deploy(TWO_A_MINUTE + "cupo.headers = X-RateLimit-Seconds , ratelimit");

        Call call = site.get("/").send();

        assertThat(call.rateHeaders(X)).isEqualTo("2 1 60");
        assertThat(call.rateHeaders("RateLimit-")).isEqualTo("2 1 60");
    }

    @ParameterizedTest
    @CsvSource({"ietf-10, r, t", "ietf-12, a, w"})
    void theIetfStylesListEveryAdvertisedLimit(String style, String remaining, String reset) {
        site.deploy(TWO_A_MINUTE + FIVE_AN_HOUR + "cupo.limit.hour.label = 1\"año\"\ncupo.headers = " + style);

        assertThat(site.get("/").send().response)
                .containsEntry("RateLimit-Policy", "\"api\";q=2;w=60, \"1\\\"a%c3%b1o\\\"\";q=5;w=3600")
                .containsEntry(
                        "RateLimit",
                        "\"api\";" + remaining + "=1;" + reset + "=60, \"1\\\"a%c3%b1o\\\"\";" + remaining + "=4;"
                                + reset + "=3600");
    }

    @Test
    void limitsThatShareALabelAreOneIetfItem() {
        site.deploy(TWO_A_MINUTE + FIVE_AN_HOUR + "cupo.limit.hour.label = API\ncupo.headers = ietf-12");

        assertThat(site.get("/").send().response)
                .containsEntry("RateLimit-Policy", "\"api\";q=2;w=60")
                .containsEntry("RateLimit", "\"api\";a=1;w=60");
    }

    @Test
    void anIetfIntegerHasFifteenDigitsAtMost() {
        site.deploy(
                TWO_A_MINUTE.replace("2/", "1000000000000000/") + "cupo.limit.api.count = 2xx\ncupo.headers = ietf-10");

        assertThat(site.get("/").answered(404).send().response)
                .containsEntry("RateLimit-Policy", "\"api\";q=999999999999999;w=60")
                .containsEntry("RateLimit", "\"api\";r=999999999999999;t=60");
    }

    @Test
    void theLimitWithTheFewestLeftIsShownWhateverItsName() {
        site.deploy(TWO_A_MINUTE.replace("2/", "9/") + FIVE_AN_HOUR + SECONDS);
        assertThat(site.get("/").send().rateHeaders(X)).isEqualTo("5 4 3600");
    }

    @Test
    void noneLeavesOnlyRetryAfter() {
        site.deploy(TWO_A_MINUTE + "cupo.headers = none");
        assertThat(site.get("/").send().response).isEmpty();
        site.get("/").send();

        Call refused = site.get("/").send();

        assertThat(refused.rateHeaders(X)).isEqualTo("- - -");
        assertThat(refused.response).containsEntry("Retry-After", "60");
    }

    @ParameterizedTest
    @CsvSource({"59800, 1", "58999, 2", "59000, 1"})
    void retryAfterIsRoundedUpAndTheSameEverywhere(long elapsed, long seconds) {
        site.deploy(TWO_A_MINUTE + SECONDS);
        site.statuses(2, () -> site.get("/"));
        site.clock.advance(Duration.ofMillis(elapsed));

        Call refused = site.get("/").send();

        assertThat(refused.response)
                .containsEntry("Retry-After", "" + seconds)
                .containsEntry("Cache-Control", "no-store");
        assertThat(refused.rateHeaders(X)).isEqualTo("2 0 " + seconds);
        assertThat(refused.body).contains("\"retry_after\":" + seconds);
        site.clock.advance(Duration.ofSeconds(seconds));
        assertThat(site.get("/").send().status).isEqualTo(200);
    }

    @Test
    void theReportedLimitIsResetWhenTheLongestWaitIsOver() {
        site.deploy(TWO_A_MINUTE + FIVE_AN_HOUR.replace("5/", "2/") + SECONDS);
        site.statuses(2, () -> site.get("/"));

        Call refused = site.get("/").send();

        assertThat(refused.body).contains("\"limit\":\"api\"", "\"violated-policies\":[\"api\",\"hour\"]");
        assertThat(refused.response).containsEntry("Retry-After", "3600");
        assertThat(refused.rateHeaders(X)).isEqualTo("2 0 3600");
    }

    @Test
    void resetCanBeKeptForRefusals() {
        site.deploy(TWO_A_MINUTE + SECONDS + "cupo.headers.reset = refusal");
        site.get("/").send();

        assertThat(site.get("/").send().rateHeaders(X)).isEqualTo("2 0 -");
        assertThat(site.get("/").send().rateHeaders(X)).isEqualTo("2 0 60");
    }

    @ParameterizedTest
    @CsvSource({"always, 2 0 60, 2 0 60", "refusal, 5 3 3600, 2 0 60", "never, 5 3 3600, 5 3 3600"})
    void advertiseSaysWhenALimitShows(String advertise, String admitted, String refused) {
        site.deploy(TWO_A_MINUTE + FIVE_AN_HOUR + SECONDS + "cupo.limit.api.advertise = " + advertise);
        site.get("/").send();

        assertThat(site.get("/").send().rateHeaders(X)).isEqualTo(admitted);
        assertThat(site.get("/").send().rateHeaders(X)).isEqualTo(refused);
    }

    @Test
    void aLimitInShadowShowsNowhere() {
        site.deploy(TWO_A_MINUTE + FIVE_AN_HOUR + SECONDS + "cupo.limit.api.mode = shadow");

        assertThat(site.statuses(4, () -> site.get("/"))).containsOnly(200);
        assertThat(site.get("/").send().rateHeaders(X)).isEqualTo("5 0 3600");
    }

    @Test
    void anUnlimitedQuotaShowsNowhere() {
        site.deploy(TWO_A_MINUTE + "cupo.limit.api.quota.ip.192.0.2.1 = unlimited");

        assertThat(site.get("/").send().response).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"before", "after"})
    void remainingFollowsTheStatusThatCounts(String charge) {
        site.deploy(TWO_A_MINUTE + SECONDS + "cupo.limit.api.count = 2xx\ncupo.limit.api.charge = " + charge);

        assertThat(site.get("/").answered(404).send().rateHeaders(X)).isEqualTo("2 2 60");
        assertThat(site.get("/").send().rateHeaders(X)).isEqualTo("2 1 60");
        assertThat(site.statuses(2, () -> site.get("/"))).containsExactly(200, 429);
    }

    @Test
    void aRefusalWithNoResetLeavesNoneOfAnEarlierStage() {
        site.deploy(FIVE_AN_HOUR + """
                cupo.limit.seats.capacity = 0
                cupo.limit.seats.paths = none
                """);

        Call refused =
                site.get("/").handledBy(admission -> admission.require("seats")).send();

        assertThat(refused.rateHeaders(X)).isEqualTo("0 0 -");
        assertThat(refused.response).doesNotContainKey("Retry-After");
    }

    @Test
    void aRefusalExposesItsHeadersBesideThoseOfACorsFilter() {
        site.deploy(TWO_A_MINUTE.replace("2/", "0/"));
        Call call = site.get("/").with("Origin", "https://app.example");
        call.setHeader("Access-Control-Expose-Headers", "ETag");

        assertThat(call.send().response.get("Access-Control-Expose-Headers"))
                .isEqualTo("ETag, Retry-After, X-RateLimit-Limit, X-RateLimit-Remaining, X-RateLimit-Reset");
    }
}
