package dev.cupo.suite.logins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.Connection;
import dev.cupo.suite.harness.Reply;
import dev.cupo.suite.harness.ServerTestCase;
import dev.cupo.suite.harness.Slots;
import dev.cupo.suite.harness.TomcatAndJettyOnly;
import java.time.Duration;
import java.util.Base64;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Valve and the Handler, ahead of the container's BASIC authentication. */
@TomcatAndJettyOnly
class BasicLoginIT extends ServerTestCase {

    private static final String TOKEN = "the-token-of-this-console";

    private static final String POLICY = """
            cupo.proxies = private

            cupo.limit.failures.rate = 3/minute
            cupo.limit.failures.paths = /staff/failures/*
            cupo.limit.failures.count = 401, 403

            cupo.limit.late.like = failures
            cupo.limit.late.paths = /staff/late/*
            cupo.limit.late.charge = after

            cupo.limit.address.rate = 3/minute
            cupo.limit.address.paths = /staff/address/*, /staff/both/*, /mcp, /cupo/*
            cupo.limit.user.rate = 1/minute
            cupo.limit.user.paths = /staff/both/*
            cupo.limit.user.key = principal
            cupo.mcp.paths = /mcp

            cupo.limit.strangers.rate = 0/minute
            cupo.limit.strangers.paths = /staff/members/*
            cupo.limit.strangers.unless.principal = *

            cupo.limit.slot.concurrent = 1
            cupo.limit.slot.paths = /staff/slot/*
            """;

    @Deployment(testable = false)
    static WebArchive war() {
        return Logins.war("basic")
                .dependingOn("cupo-admin")
                .webXml("""
                        <login-config><auth-method>BASIC</auth-method><realm-name>suite</realm-name></login-config>
                        <error-page><error-code>403</error-code><location>/forbidden</location></error-page>
                        """)
                .policy(POLICY)
                .parameter("cupo.admin.token", TOKEN)
                .build();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/staff/failures/ok", "/staff/late/ok"})
    void failedLoginsAreThrottledAndThenSoIsTheRightPassword(String path) {
        assertThat(as("ana:right", path).statuses(5)).containsOnly(200);
        assertThat(as("ana:wrong", path).statuses(4)).containsExactly(401, 401, 401, 429);
        assertThat(as("ana:right", path).send().status()).isEqualTo(429);

        client.advanceClock(Duration.ofMinutes(1));

        assertThat(as("ana:right", path).send().status()).isEqualTo(200);
    }

    @Test
    void theContainers403sAreThrottled() {
        assertThat(as("luis:right", "/staff/failures/ok").statuses(4)).containsExactly(403, 403, 403, 429);
    }

    @Test
    void everyAnswerHasTrueHeaders() {
        Reply unauthorized = as("ana:wrong", "/staff/failures/ok").send();
        assertThat(unauthorized.header("WWW-Authenticate")).containsIgnoringCase("Basic");
        assertThat(unauthorized.remaining()).isEqualTo(2);
        assertThat(as("ana:right", "/staff/failures/ok").send().remaining()).isEqualTo(2);
        assertThat(as("luis:right", "/staff/failures/ok").send().remaining()).isEqualTo(1);
        assertThat(as("ana:wrong", "/staff/failures/ok").send().remaining()).isZero();

        Reply refusal = as("ana:wrong", "/staff/failures/ok").send();

        assertThat(refusal.refusedBy()).isEqualTo("failures");
        assertThat(refusal.header("Retry-After")).isEqualTo("60");
        assertThat(refusal.headers("WWW-Authenticate")).isEmpty();
    }

    @Test
    void racingGuessesGetExactlyTheQuota() {
        assertThat(as("ana:wrong", "/staff/failures/ok").race(20))
                .extracting(Reply::status)
                .containsOnly(401, 429)
                .filteredOn(status -> status == 401)
                .hasSize(3);
    }

    @Test
    void eachAddressBehindAProxyCountsApart() {
        assertThat(guessFrom("198.51.100.1").statuses(4)).endsWith(401, 429);
        assertThat(guessFrom("198.51.100.2").send().status()).isEqualTo(401);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ok", "forward", "include", "async-dispatch"})
    void aRequestThatReachesTheFilterIsChargedOnce(String action) {
        assertThat(as("ana:right", "/staff/address/" + action).statuses(4)).containsExactly(200, 200, 200, 429);
    }

    @Test
    void theFiltersRefusalGivesBackWhatWasTakenAhead() {
        assertThat(as("ana:right", "/staff/both/ok").statuses(5)).containsExactly(200, 429, 429, 429, 429);
        assertThat(as("ana:wrong", "/staff/both/ok").statuses(3)).containsExactly(401, 401, 429);
    }

    @Test
    void theApplicationsAdmissionRefundsWhatWasTakenAhead() {
        assertThat(as("ana:right", "/staff/address/refund?limit=address").statuses(5))
                .containsOnly(200);
    }

    @Test
    void aLimitThatNeedsTheUserWaitsForTheFilter() {
        assertThat(as("ana:right", "/staff/members/ok").send().status()).isEqualTo(200);
    }

    @Test
    void aSlotReturnsAfterA401AndIsKeptThroughAsynchronousWork() {
        Slots slots = new Slots(
                as("ana:right", "/staff/slot/ok"), as("ana:right", "/staff/slot/hold"), client.get("/finish"));
        for (int attempt = 0; attempt < 3; attempt++) {
            try (Connection refused = slots.occupy(as("ana:wrong", "/staff/slot/ok"))) {
                assertThat(refused.status()).isEqualTo(401);
            }
        }

        slots.assertExactlyOneIsFree();
    }

    @Test
    void aRefusedToolCallGetsAJsonRpcResult() {
        as("ana:wrong", "/staff/address/ok").statuses(3);

        Reply refusal = client.post("/mcp").body("application/json", """
                        {"jsonrpc": "2.0", "id": 7, "method": "tools/call", "params": {"name": "send"}}
                        """).send();

        assertThat(refusal.status()).isEqualTo(200);
        assertThat(refusal.json().required("id").asInt()).isEqualTo(7);
        assertThat(refusal.json().at("/result/isError").asBoolean()).isTrue();
    }

    @Test
    void aSpentLimitDoesNotLockOutTheOperator() {
        assertThat(client.get("/cupo/other").statuses(4)).endsWith(429);

        Call limits = client.get("/cupo/admin/api/limits").header("Authorization", "Bearer " + TOKEN);

        assertThat(limits.send().status()).isEqualTo(200);
    }

    private Call guessFrom(String address) {
        return as("ana:wrong", "/staff/failures/ok").header("X-Forwarded-For", address);
    }

    private Call as(String credentials, String path) {
        return client.get(path)
                .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8)));
    }
}
