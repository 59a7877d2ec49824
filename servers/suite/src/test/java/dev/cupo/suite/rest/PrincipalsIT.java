package dev.cupo.suite.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.suite.harness.AlsoOnCxf;
import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.Reply;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Users whom the application's own request filter authenticates, after the servlet filter has run. */
@AlsoOnCxf
class PrincipalsIT extends RestTestCase {

    static final String POLICY = """
            cupo.fact.plan = role:pro
            cupo.limit.users.rate = 2/minute
            cupo.limit.users.paths = /api/users/by-path
            cupo.limit.users.key = principal
            cupo.limit.users.quota.plan.pro = 4
            """;

    @ParameterizedTest
    @ValueSource(strings = {"annotated", "by-path"})
    void eachUserGetsExactlyTheQuota(String resource) {
        for (String user : List.of("ana", "luis", "eva")) {
            assertThat(as(user, resource).statuses(3)).as(user).containsExactly(200, 200, 429);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"annotated", "by-path"})
    void anonymousCallersCountByAddressAndDoNotBlockUsers(String resource) {
        assertThat(as("ana", resource).send().remaining()).isEqualTo(1);
        assertThat(client.get("/api/users/" + resource).statuses(3)).containsExactly(200, 200, 429);
        assertThat(as("luis", resource).statuses(3)).containsExactly(200, 200, 429);
    }

    @ParameterizedTest
    @ValueSource(strings = {"annotated", "by-path"})
    void usersWhoRaceFromOneAddressDoNotCrowdEachOtherOut(String resource) {
        List<CompletableFuture<Reply>> replies = IntStream.range(0, 20)
                .mapToObj(user -> as("user" + user, resource).start())
                .toList();

        assertThat(replies).extracting(reply -> reply.join().status()).containsOnly(200);
    }

    @Test
    void theQuotaIsThatOfTheUsersRole() {
        assertThat(as("pro-ana", "by-path").statuses(5)).containsExactly(200, 200, 200, 200, 429);
    }

    @Test
    void aRequestThatTheApplicationsFilterStopsNeverReachesTheAnnotation() {
        assertThat(client.get("/api/users/annotated").header("X-Revoked", "yes").statuses(3))
                .containsOnly(401);
        assertThat(client.get("/api/users/annotated").send().remaining()).isEqualTo(1);
    }

    @Test
    void failedAuthenticationCountsAgainstAPathRuleByAddress() {
        assertThat(client.get("/api/users/by-path").header("X-Revoked", "yes").statuses(3))
                .containsExactly(401, 401, 429);
    }

    @Test
    void soDoesAuthenticationThatThrows() {
        assertThat(client.get("/api/users/by-path")
                        .header("X-Unreadable", "yes")
                        .statuses(2))
                .containsOnly(500);

        assertThat(client.get("/api/users/by-path").send().status()).isEqualTo(429);
    }

    private Call as(String user, String resource) {
        return client.get("/api/users/" + resource).header("X-User", user);
    }
}
