package dev.cupo.examples.registry;

import static dev.cupo.examples.registry.Calls.ACCOUNT;
import static dev.cupo.examples.registry.Calls.DOCUMENT;
import static dev.cupo.examples.registry.Calls.MONITORS;
import static dev.cupo.examples.registry.Calls.PERSON;
import static dev.cupo.examples.registry.Calls.PROFILE;
import static dev.cupo.examples.registry.Calls.SEARCH;
import static dev.cupo.examples.registry.Calls.SIGNALS;
import static dev.cupo.examples.registry.Calls.assertError;
import static dev.cupo.examples.registry.Calls.credits;
import static dev.cupo.examples.registry.Calls.endpoint;
import static dev.cupo.examples.registry.Calls.order;
import static dev.cupo.examples.registry.Calls.references;
import static dev.cupo.examples.registry.Calls.withNewKey;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.examples.testkit.Batch;
import dev.cupo.examples.testkit.Client;
import dev.cupo.examples.testkit.Deployment;
import dev.cupo.examples.testkit.Reply;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsIT {
    @AutoClose
    private static final Deployment API = Deployment.start();

    private static final Client KEY = API.client().header("X-Api-Key", "agency_key");
    private static final Client TOKEN = API.client().bearer("agency_token");
    private static final Client ENTERPRISE = API.client().header("X-Api-Key", "bank_key");

    @BeforeEach
    void letEveryWindowEnd() {
        // An odd length, so that no window starts on the clock's minute.
        API.clock().advance(Duration.ofSeconds(67));
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource({
        "GET, /v1/fetch-organization?q=HRB1001, 60",
        "GET, /v1/fetch-person?q=Erika+Muster, 60",
        "GET, /v1/search-organizations?q=GmbH, 60",
        "GET, /v1/fetch-document?q=HRB1001, 5",
        "GET, /v1/signals, 60",
        "GET, /v1/account, 30",
        "POST, /v1/account/keys, 10",
        "POST, /v1/auth/tokens, 10",
        "POST, {endpoint}/verify, 6",
        "POST, {endpoint}/rotate-secret, 6"
    })
    void line1_eachLimitAdmitsItsQuotaFromAllOfAnAccountsKeysTogether(String method, String template, int quota) {
        String path = template.replace("{endpoint}", endpoint(KEY, "https://example.com/hook"));
        Client issued = API.client().bearer(KEY.post("/v1/auth/tokens").text("/secret"));
        Function<Client, Reply> call = caller ->
                method.equals("GET") ? caller.get(path) : withNewKey(caller).post(path);
        letEveryWindowEnd();

        spend(2, () -> call.apply(KEY));
        API.clock().advance(Duration.ofSeconds(43));
        spend(quota - 2, () -> call.apply(TOKEN));

        Reply refusal = call.apply(issued);
        assertRefused(refusal, quota);
        assertThat(refusal.number("Retry-After")).isEqualTo(17);
        API.clock().advance(Duration.ofSeconds(17));
        assertShows(call.apply(issued), quota, quota - 1);
    }

    @Test
    void line1_theLimitsThatShareNothingLeaveEachOtherAlone() {
        List<String> paths = List.of(PROFILE, PERSON, SEARCH, ACCOUNT);

        assertThat(paths.stream().map(KEY::get))
                .extracting(reply -> reply.number("X-RateLimit-Remaining"))
                .containsExactly(59L, 59L, 59L, 29L);
    }

    @Test
    void line1_aRequestThatIsRefusedCounts() {
        spend(5, () -> KEY.get(DOCUMENT));
        for (int i = 0; i < 7; i++) {
            assertRefused(KEY.get(DOCUMENT), 5);
        }

        assertShows(KEY.get(SEARCH), 60, 60 - 5 - 7 - 1);
    }

    @Test
    void line1_aRequestThatIsAnErrorCounts() {
        List<Reply> errors = List.of(
                withNewKey(KEY).post(MONITORS, "{"),
                withNewKey(KEY).post("/v1/account/nothing"),
                withNewKey(KEY).put(MONITORS, "{}"),
                withNewKey(KEY).header("Content-Type", "text/plain").post(MONITORS, "{}"),
                withNewKey(KEY).post(MONITORS, "{}"),
                KEY.post(MONITORS, "{}"));

        assertThat(errors).extracting(Reply::status).containsExactly(400, 404, 405, 415, 422, 428);
        assertThat(errors)
                .extracting(reply -> reply.number("X-RateLimit-Remaining"))
                .containsExactly(9L, 8L, 7L, 6L, 5L, 4L);
    }

    @Test
    void line1_strangersAndRevokedKeysCountByAddressAndSpendNoAccountsQuota() {
        Client revoked =
                API.client().header("X-Api-Key", KEY.post("/v1/account/keys").text("/secret"));
        assertThat(revoked.delete("/v1/account/keys/current").status()).isEqualTo(204);
        for (int i = 0; i < 5; i++) {
            assertError(revoked.get(DOCUMENT), 401, "unauthorized");
        }

        assertRefused(API.client().get(DOCUMENT), 5);
        assertShows(KEY.get(DOCUMENT), 5, 4);
    }

    @Test
    void line2_searchDocumentsAndSignalsShareSixty() {
        spend(30, () -> KEY.get(SEARCH));
        spend(27, () -> KEY.get(SIGNALS));
        spend(3, () -> KEY.get(DOCUMENT));

        assertThat(List.of(DOCUMENT, SEARCH, SIGNALS)).allSatisfy(path -> assertRefused(KEY.get(path), 60));
    }

    @Test
    void line2_writesToTheAccountMonitorsAndWebhooksCountInTheAccountsThirtyToo() {
        String endpoint = endpoint(KEY, "https://example.com/hook");
        spend(4, () -> withNewKey(KEY).post(MONITORS, order("HRB1001", "any")));
        spend(5, () -> KEY.post("/v1/account/keys"));
        assertRefused(KEY.post("/v1/auth/tokens"), 10);
        for (String action : List.of("/verify", "/test", "/rotate-secret")) {
            spend(2, () -> withNewKey(KEY).post(endpoint + action));
        }
        assertRefused(withNewKey(KEY).post(endpoint + "/test"), 6);

        assertShows(KEY.get(ACCOUNT), 30, 30 - 11 - 7 - 1);
    }

    @Test
    void line2_readsOfTheAccountCanLeaveNoRoomForAWrite() {
        spend(30, () -> KEY.get(ACCOUNT));

        assertRefused(withNewKey(KEY).post(MONITORS, order("HRB1001", "any")), 30);
    }

    @Test
    void line3_onlyARefusalHasResetAndItsFlatBodyRepeatsRetryAfter() {
        assertThat(Stream.generate(() -> KEY.get(DOCUMENT)).limit(5)).allSatisfy(reply -> {
            assertThat(reply.number("X-RateLimit-Limit")).isEqualTo(5);
            assertThat(reply.header("X-RateLimit-Reset")).isNull();
            assertThat(reply.header("Retry-After")).isNull();
        });
        API.clock().advance(Duration.ofSeconds(43));

        Reply refusal = KEY.header("Accept-Language", "es").get(DOCUMENT);

        assertThat(refusal.number("Retry-After")).isEqualTo(17);
        assertThat(refusal.number("X-RateLimit-Reset"))
                .isEqualTo(API.clock().instant().getEpochSecond() + 17);
        assertThat(refusal.body()).isEqualTo("""
                {"error":"Too many requests","message":"Rate limit exceeded. Retry after 17 seconds.","retry_after":17}""");
    }

    @Test
    void line4_anEnterpriseContractRaisesOneAccountsLimits() {
        spend(50, () -> ENTERPRISE.get(DOCUMENT));
        assertRefused(ENTERPRISE.get(DOCUMENT), 50);
        assertShows(KEY.get(DOCUMENT), 5, 4);

        String endpoint = endpoint(ENTERPRISE, "https://example.com/hook");
        assertShows(ENTERPRISE.post("/v1/auth/tokens"), 100, 98);
        assertShows(withNewKey(ENTERPRISE).post(endpoint + "/verify"), 60, 59);
        assertThat(Stream.of(PROFILE, PERSON, SIGNALS, ACCOUNT).map(ENTERPRISE::get))
                .extracting(reply -> reply.number("X-RateLimit-Limit"))
                .containsExactly(600L, 600L, 600L, 300L);
    }

    @Test
    void line4_aRefusedRequestCostsNoCredit() {
        long before = credits(KEY);
        spend(5, () -> KEY.get(DOCUMENT));

        assertRefused(KEY.get(DOCUMENT), 5);

        assertThat(credits(KEY)).isEqualTo(before - 5 * 15);
    }

    @ParameterizedTest(name = "pacing: {0}")
    @ValueSource(booleans = {true, false})
    void theClientCreatesThreeTimesTheQuotaOnceEachAndIsNeverRefusedIfItPaces(boolean pacing) throws Exception {
        String prefix = "batch-" + pacing + "-";
        List<String> items = IntStream.range(0, 30).mapToObj(i -> prefix + i).toList();
        List<String> orders = items.stream().map(item -> order("HRB1001", item)).toList();

        Batch batch = Batch.post(API, KEY, MONITORS, orders, pacing);

        assertThat(batch.replies()).extracting(Reply::status).containsOnly(201);
        assertThat(references(KEY))
                .filteredOn(reference -> reference.startsWith(prefix))
                .containsExactlyInAnyOrderElementsOf(items);
        assertThat(batch.retries()).isEqualTo(pacing ? 0 : 2);
        assertThat(batch.took()).isEqualTo(Duration.ofMinutes(2));
    }

    private static void spend(int times, Supplier<Reply> call) {
        assertThat(Stream.generate(call).limit(times)).extracting(Reply::status).isSubsetOf(200, 201);
    }

    private static void assertRefused(Reply reply, long limit) {
        assertError(reply, 429, "Too many requests");
        assertShows(reply, limit, 0);
    }

    private static void assertShows(Reply reply, long limit, long remaining) {
        assertThat(Stream.of("Limit", "Remaining").map(name -> reply.number("X-RateLimit-" + name)))
                .as("%s", reply)
                .containsExactly(limit, remaining);
    }
}
