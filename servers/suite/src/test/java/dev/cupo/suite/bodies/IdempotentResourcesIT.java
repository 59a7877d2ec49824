package dev.cupo.suite.bodies;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.suite.harness.AlsoOnCxf;
import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.Reply;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@AlsoOnCxf
class IdempotentResourcesIT extends BodiesTestCase {

    static final String POLICY = """
            cupo.idempotency.annotated.required = true
            cupo.idempotency.annotated.remember = all
            cupo.idempotency.by-path.paths = POST /api/orders/by-path/*
            cupo.limit.attempts.rate = 4/minute
            cupo.limit.attempts.paths = none
            cupo.limit.attempts.key = principal
            cupo.limit.new-orders.like = attempts
            cupo.limit.new-orders.rate = 1/minute
            cupo.limit.new-orders.replays = free
            """;

    @ParameterizedTest
    @ValueSource(strings = {"annotated", "by-path", "suspended"})
    void aReplayIsNotEncodedAgain(String method) {
        Reply replay = assertReplays(keyed("/api/orders/" + method).body(TEXT, "año"));

        assertThat(replay.status()).isEqualTo(201);
        assertThat(replay.text()).isEqualTo(">año");
        assertThat(error(keyed("/api/orders/" + method).body(TEXT, "other").send()))
                .isEqualTo("422 idempotency_key_reused");
    }

    @Test
    void aFormStillReachesItsParameters() {
        assertThat(assertReplays(keyed("/api/orders/form").body(FORM, "item=tea"))
                        .text())
                .isEqualTo(">tea");
        assertThat(keyed("/api/orders/form").body(FORM, "item=milk").send().status())
                .isEqualTo(422);
    }

    @ParameterizedTest
    @ValueSource(ints = {202, 204, 404})
    void aResponseWithNoEntityIsReplayed(int status) {
        Call call = keyed("/api/orders/empty").header("X-Status", Integer.toString(status));

        assertThat(assertReplays(call).status()).isEqualTo(status);
    }

    @ParameterizedTest
    @ValueSource(strings = {"annotated", "by-path"})
    void aReplayComesOnlyAfterTheApplicationsFilters(String method) {
        String path = "/api/orders/" + method;
        keyed(path).body(TEXT, "mine").send();
        Call stranger = client.post(path).header("Idempotency-Key", key).body(TEXT, "mine");

        assertThat(keyed(path)
                        .body(TEXT, "mine")
                        .header("X-Revoked", "1")
                        .send()
                        .status())
                .isEqualTo(401);
        assertThat(error(stranger.send())).isEqualTo("400 idempotency_scope_missing");
        assertThat(stranger.header("X-User", "bea").send().header("X-Run")).isEqualTo("2");
    }

    @Test
    void aResourceThatOutlivesItsTimeoutIsNotRunAgain() {
        Call call = keyed("/api/orders/by-path/timeout").body(TEXT, "tea");

        assertThat(call.send().status()).isEqualTo(503);
        assertThat(error(call.send())).isEqualTo("409 idempotency_response_not_kept");
        assertThat(runs()).isEqualTo(1);
    }

    @Test
    void aResourceThatAsksForARepeatLeavesTheKeyFree() {
        assertThat(keyed("/api/orders/by-path/cancelled").body(TEXT, "tea").statuses(2))
                .containsExactly(503, 503);
        assertThat(runs()).isEqualTo(2);
    }

    @Test
    void aKeyMayBeRequired() {
        assertThat(error(client.post("/api/orders/annotated").body(TEXT, "").send()))
                .isEqualTo("428 idempotency_key_required");
    }

    @Test
    void aReplayCountsInOneLimitAndPassesTheOtherThoughThatIsSpent() {
        Call order = keyed("/api/orders/limited").body(TEXT, "tea");
        Call another = client.post("/api/orders/limited")
                .header("X-User", "ana")
                .header("Idempotency-Key", "another-" + key)
                .body(TEXT, "tea");

        assertThat(assertReplays(order).remaining()).isEqualTo(2);
        assertThat(another.send().refusedBy()).isEqualTo("new-orders");
        assertThat(another.send().headers(STATUS)).isEmpty();
        assertThat(order.statuses(3)).containsExactly(201, 201, 429);
    }
}
