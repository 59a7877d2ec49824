package dev.cupo.examples.portfolio;

import static dev.cupo.examples.portfolio.Replies.assertError;
import static dev.cupo.examples.portfolio.Replies.assertRefused;
import static dev.cupo.examples.portfolio.Replies.assertShows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.examples.portfolio.Tenant.Caller;
import dev.cupo.examples.testkit.Batch;
import dev.cupo.examples.testkit.Client;
import dev.cupo.examples.testkit.Deployment;
import dev.cupo.examples.testkit.Reply;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The API as it ships, with the company and portfolio limits in shadow. */
class PortfolioIT {
    @AutoClose
    private static final Deployment API = Deployment.start();

    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static final ZoneId MADRID = ZoneId.of("Europe/Madrid");

    private final Client operator = Tenant.operator(API);
    private final Tenant tenant = new Tenant(API, "FREE");
    private final String nif = tenant.company();
    private final Caller key = tenant.key(nif);

    @BeforeEach
    void startAMonth() {
        API.clock().set(nextMonth());
    }

    @ParameterizedTest
    @CsvSource({"live_bakery, B10000001, 10", "test_bakery, S10000001, 10", "live_agency, B10000001, 30"})
    void theDemoKeysWork(String secret, String company, int quota) {
        Reply reply = new Caller(API.client().bearer(secret), company).read();

        assertThat(reply.status()).isEqualTo(200);
        assertShows(reply, quota, quota - 1);
    }

    @Test
    void line1_aKeyHasASlidingMinuteOfAcceptedRequests() {
        key.spend(4);
        API.clock().advance(Duration.ofSeconds(40));
        key.spend(6);
        for (int i = 0; i < 5; i++) {
            assertThat(key.read().number("Retry-After")).isEqualTo(20);
        }

        API.clock().advance(Duration.ofSeconds(20));

        key.spend(4);
        assertThat(key.read().number("Retry-After")).isEqualTo(40);
        tenant.key(nif).spend(10);
    }

    @Test
    void line1_aKeyHasACalendarMonthInMadrid() {
        spendByTheMinute(key, 100);
        assertRefused(key.read(), "monthly_quota_exceeded");

        Instant midnight = nextMonth();
        API.clock().set(midnight.minusMillis(1));
        assertThat(key.read().number("X-RateLimit-Reset")).isEqualTo(midnight.getEpochSecond());
        assertRefused(key.read(), "monthly_quota_exceeded");
        API.clock().set(midnight);
        key.spend(10);
    }

    @ParameterizedTest(name = "plan {0}, grandfathered {1}")
    @CsvSource({"FREE,,10", "STARTER,,30", "PRO,,300", "STARTER,PRO,300", "PRO,STARTER,300", ",PRO,10"})
    void line1_theTierIsThePlansOrAHigherOneGrandfatheredWhileAPlanIsActive(String plan, String kept, int quota) {
        tenant.subscribe(plan, kept);

        assertShows(key.read(), quota, quota - 1);
    }

    @Test
    void line2_aChangeOfPlanAppliesToEveryKeyAtOnceAndKeepsTheMonthsUsage() {
        Caller other = tenant.key(nif);
        spendByTheMinute(key, 95);
        other.spend(10);

        tenant.subscribe("STARTER", null);
        assertShows(other.read(), 30, 19);
        key.spend(3);

        tenant.subscribe("FREE", null);
        assertShows(key.read(), 100, 1);
    }

    @Test
    void line8_theMinuteIsReportedBeforeTheMonth() {
        spendByTheMinute(key, 90);
        key.spend(10);

        assertRefused(key.read(), "rate_limit_exceeded");
    }

    @Test
    void line3_theCompanyLimitsRecordWhatTheyWouldRefuseAndRefuseNothing() {
        long minute = wouldRefuse("company-minute");
        long month = wouldRefuse("company-month");

        key.spend(10);
        tenant.key(nif).spend(10);
        assertShows(tenant.key(nif).read(), 10, 9);
        assertThat(wouldRefuse("company-minute")).isEqualTo(minute + 1);

        spendByTheMinute(tenant.key(nif), 100);
        spendByTheMinute(tenant.key(nif), 41);
        assertThat(wouldRefuse("company-month")).isEqualTo(month + 2);
    }

    @Test
    void line4_thePortfolioLimitsRecordWhatTheyWouldRefuseAndRefuseNothing() {
        tenant.company();
        long minute = wouldRefuse("portfolio-minute");
        long month = wouldRefuse("portfolio-month");

        for (int i = 0; i < 4; i++) {
            tenant.key(nif).spend(10);
        }
        assertThat(wouldRefuse("portfolio-minute")).isEqualTo(minute + 10);

        spendByTheMinute(key, 100);
        spendByTheMinute(tenant.key(nif), 100);
        assertShows(tenant.key(nif).read(), 10, 9);
        assertThat(wouldRefuse("portfolio-month")).isEqualTo(month + 1);
    }

    @Test
    void line9_aNewKeyMeetsTheCompanysCapAndThenThePortfolios() {
        String second = tenant.company();
        assertCreates(key, 2);
        assertError(key.createKey(), 422, "company_max_api_keys_exceeded");

        assertCreates(key.on(second), 2);

        assertError(key.on(second).createKey(), 422, "portfolio_max_api_keys_exceeded");
        assertError(key.createKey(), 422, "company_max_api_keys_exceeded");
    }

    @Test
    void line9_anAccountWithOneRealNifHasOnlyTheCompanysCap() {
        assertCreates(key, 2);
        assertCreates(key.on(tenant.company("SANDBOX")), 3);
    }

    @Test
    void line9_expiredAndTestKeysHoldAPlaceAndRevokedOnesDoNot() {
        Caller second = key.on(tenant.company());
        String expiry = "{\"expires\":\"%s\"}".formatted(API.clock().instant().plus(MINUTE));
        Reply expiring = key.client().post(key.path("api-keys"), expiry);
        assertCreates(key.on(tenant.company("SANDBOX")), 3);
        API.clock().advance(MINUTE);

        assertError(new Caller(API.client().bearer(expiring.text("/secret")), nif).read(), 401, "invalid_api_key");
        assertError(second.createKey(), 422, "portfolio_max_api_keys_exceeded");

        assertThat(key.client()
                        .delete(key.path("api-keys/" + expiring.text("/id")))
                        .status())
                .isEqualTo(204);
        assertCreates(second, 1);
    }

    @Test
    void line9_anAccountOverTheCapKeepsItsKeys() {
        tenant.subscribe("STARTER", null);
        String second = tenant.company();
        List<Caller> keys =
                Stream.of(nif, nif, nif, nif, second, second).map(tenant::key).toList();

        tenant.subscribe("FREE", null);

        assertError(key.on(second).createKey(), 422, "portfolio_max_api_keys_exceeded");
        keys.forEach(kept -> kept.spend(1));
    }

    @ParameterizedTest
    @CsvSource({"FREE, 5, 2", "FREE, 5, 6", "STARTER, 8, 3"})
    void line5_theKeyCapVariesByTierAndNotByTheNumberOfNifs(String plan, int cap, int nifs) {
        tenant.subscribe(plan, null);
        List<String> others = Stream.generate(tenant::company).limit(nifs - 1).toList();
        for (int held = 1; held < cap - 1; held++) {
            tenant.key(nif);
        }

        assertCreates(key.on(others.get(0)), 1);
        assertError(key.on(others.get(0)).createKey(), 422, "portfolio_max_api_keys_exceeded");
    }

    @Test
    void line10_repeatedFailedAuthenticationIsRefusedAndAValidKeyIsNot() {
        for (int i = 0; i < 10; i++) {
            assertError(new Caller(API.client().bearer("guess-" + i), nif).read(), 401, "invalid_api_key");
        }

        Reply refusal = new Caller(API.client(), nif).read();

        assertRefused(refusal, "too_many_auth_failures");
        assertThat(refusal.number("Retry-After")).isEqualTo(300);
        key.spend(10);
    }

    @Test
    void line11_theExportBudgetIsTheCompanysAndNeitherSpendsTheOtherQuotasNorShowsInHeaders() {
        key.spend(2);
        for (int i = 0; i < 3; i++) {
            Reply export = key.client().post(key.path("exports"));
            assertThat(export.status()).isEqualTo(200);
            assertShows(export, 10, 8);
        }

        Reply refusal = tenant.key(nif).client().post(key.path("exports"));

        assertRefused(refusal, "export_budget_exceeded");
        assertShows(refusal, 10, 10);
        assertThat(refusal.text("/error/details/retry_at"))
                .isEqualTo(API.clock().instant().plus(Duration.ofHours(1)).toString());
        key.spend(8);
        assertThat(key.client().post(key.on(tenant.company()).path("exports")).status())
                .isEqualTo(200);
    }

    @Test
    void line11_aStrangerCannotSpendACompanysBudgetByNamingIt() {
        Tenant other = new Tenant(API, "FREE");
        Client stranger = other.key(other.company()).client();
        for (int i = 0; i < 4; i++) {
            assertError(stranger.post(key.path("exports")), 404, "not_found");
        }

        assertThat(key.client().post(key.path("exports")).status()).isEqualTo(200);
    }

    @Test
    void line11_fullStorageGives402UntilAFileIsDeleted() {
        Client client = key.client().header("Content-Type", "application/octet-stream");
        String file = client.post("/v1/files", "x".repeat(60_000)).text("/id");
        assertThat(client.post("/v1/files", "x".repeat(40_000)).status()).isEqualTo(201);
        API.clock().advance(Duration.ofDays(40));

        Reply refusal = client.post("/v1/files", "x");

        assertError(refusal, 402, "storage_quota_exceeded");
        assertThat(refusal.header("Retry-After")).isNull();
        assertThat(client.delete("/v1/files/" + file).status()).isEqualTo(204);
        assertThat(client.post("/v1/files", "x".repeat(60_000)).status()).isEqualTo(201);
    }

    @Test
    void line11_webhookEndpointsAreACapacityOfThePlan() {
        String id = subscribe().text("/id");
        assertError(subscribe(), 422, "max_webhook_endpoints_exceeded");

        key.client().delete("/v1/webhook-endpoints/" + id);
        assertThat(subscribe().status()).isEqualTo(201);

        tenant.subscribe("STARTER", null);
        assertThat(Stream.generate(this::subscribe).limit(3))
                .extracting(Reply::status)
                .containsExactly(201, 201, 422);
    }

    @Test
    void line12_everyResponseHasTheHeaders() {
        Client client = key.client();
        List<Reply> replies = List.of(
                key.read(),
                client.post(key.path("invoices"), "{"),
                client.post(key.path("invoices"), "{}"),
                client.get("/v1/nothing"),
                client.get(key.path("nothing")),
                client.delete(key.path("invoices")),
                key.on("unknown").read(),
                API.client().get(key.path("invoices")));

        assertThat(replies).extracting(Reply::status).containsExactly(200, 400, 422, 404, 404, 405, 404, 401);
        assertThat(replies)
                .extracting(reply -> reply.number("X-RateLimit-Remaining"))
                .containsExactly(9L, 8L, 7L, 6L, 5L, 4L, 3L, 9L);
        assertThat(replies.get(0).number("X-RateLimit-Reset"))
                .isEqualTo(API.clock().instant().plus(MINUTE).getEpochSecond());
    }

    @Test
    void line12_aRefusalIsAnEnvelopeInSpanish() {
        key.spend(10);
        API.clock().advance(Duration.ofSeconds(53));

        Reply refusal = key.client().header("Accept-Language", "en").get(key.path("invoices"));

        assertRefused(refusal, "rate_limit_exceeded");
        assertShows(refusal, 10, 0);
        assertThat(refusal.number("X-RateLimit-Reset"))
                .isEqualTo(API.clock().instant().getEpochSecond() + 7);
        assertThat(refusal.text("/error/message"))
                .isEqualTo("Has alcanzado el límite de 10 solicitudes por minuto. Vuelve a intentarlo en 7 segundos.");
        assertThat(refusal.text("/error/request_id")).matches("req_[0-9a-f]{32}");
    }

    @Test
    void line13_anOperatorRaisesOneCompanysLimitAndTheRaiseIsAudited() {
        key.spend(10);
        assertThat(raise(key.client()).status()).isEqualTo(401);
        assertRefused(key.read(), "rate_limit_exceeded");

        assertThat(raise(operator).status()).isEqualTo(200);

        assertShows(key.read(), 25, 14);
        assertShows(tenant.key(tenant.company()).read(), 10, 9);
        Reply audit = operator.get("/cupo/admin/api/audit");
        assertThat(Stream.of("subject", "who", "why", "at").map(member -> audit.text("/items/0/" + member)))
                .containsExactly(
                        "company=" + nif,
                        "Marta",
                        "Year-end closing",
                        API.clock().instant().toString());
    }

    @Test
    void thePublishedLimitsShowEachPlanButNoShadowLimitAndNoRaise() {
        assertThat(raise(operator).status()).isEqualTo(200);

        JsonNode limits = API.client().get("/limits.json").json().get("limits");
        String page = API.client().get("/limits").body();

        assertThat(limits.findValuesAsString("name"))
                .containsExactlyInAnyOrder(
                        "key-minute",
                        "key-month",
                        "auth-failures",
                        "exports",
                        "webhooks",
                        "storage",
                        "company-keys",
                        "portfolio-keys");
        assertThat(limits)
                .filteredOn(limit -> limit.get("name").asString().equals("key-minute"))
                .singleElement()
                .satisfies(limit -> {
                    assertThat(limit.get("quota").asInt()).isEqualTo(10);
                    assertThat(limit.at("/quotas/tier").toString()).isEqualTo("{\"starter\":30,\"pro\":300}");
                    assertThat(limit.get("except").toString()).contains("/exports");
                });
        assertThat(page)
                .contains("300 solicitudes por minuto", "monthly_quota_exceeded", "sin clave", "clientes con cartera")
                .doesNotContain("company_rate_limit_exceeded", "portfolio_rate_limit_exceeded", "25 solicitudes", nif);
    }

    @Test
    void aCallerReadsItsOwnUsageWithoutSpendingIt() {
        key.spend(3);

        Reply usage = key.client().get("/v1/usage");

        assertThat(usage.text("/plan")).isEqualTo("free");
        assertThat(usage.json().findValuesAsString("name")).containsExactly("key-minute", "key-month");
        assertThat(usage.json().findValuesAsString("remaining")).containsExactly("7", "97");
        assertShows(key.read(), 10, 6);
    }

    @ParameterizedTest(name = "pacing: {0}")
    @ValueSource(booleans = {true, false})
    void theClientIssuesThreeTimesTheQuotaOnceEachAndIsNeverRefusedIfItPaces(boolean pacing) throws Exception {
        List<String> customers =
                IntStream.range(0, 30).mapToObj(i -> "customer-" + i).toList();
        List<String> invoices = customers.stream()
                .map("{\"customer\":\"%s\",\"total\":121}"::formatted)
                .toList();

        Batch batch = Batch.post(API, key.client(), key.path("invoices"), invoices, pacing);

        assertThat(batch.replies()).extracting(Reply::status).containsOnly(201);
        assertThat(tenant.key(nif).read().json().findValuesAsString("customer")).isEqualTo(customers);
        assertThat(batch.retries()).isEqualTo(pacing ? 0 : 2);
        assertThat(batch.took()).isEqualTo(Duration.ofMinutes(2));
    }

    private Reply raise(Client caller) {
        return caller.post("/cupo/admin/api/overrides", """
                {"limit":"key-minute","fact":"company","value":"%s","quota":25,"who":"Marta","why":"Year-end closing"}
                """.formatted(nif));
    }

    private Reply subscribe() {
        return key.client().post("/v1/webhook-endpoints", "{\"url\":\"https://example.com/hook\"}");
    }

    private long wouldRefuse(String limit) {
        return Long.parseLong(operator.get("/cupo/admin/api/limits/" + limit).text("/statistics/shadow_refused"));
    }

    private static void assertCreates(Caller caller, int keys) {
        assertThat(Stream.generate(caller::createKey).limit(keys))
                .extracting(Reply::status)
                .containsOnly(201);
    }

    /** Spends ten a minute, and lets the last minute pass. */
    private static void spendByTheMinute(Caller caller, int requests) {
        for (int left = requests; left > 0; left -= 10) {
            caller.spend(Math.min(left, 10));
            API.clock().advance(MINUTE);
        }
    }

    private static Instant nextMonth() {
        YearMonth month = YearMonth.from(API.clock().instant().atZone(MADRID));
        return month.plusMonths(1).atDay(1).atStartOfDay(MADRID).toInstant();
    }
}
