package dev.cupo.suite.servlets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.Reply;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuotasIT extends ServletsTestCase {

    static final String POLICY = """
            cupo.limit.wide.rate = 100/minute
            cupo.limit.wide.paths = /wide
            cupo.limit.narrow.rate = 2/minute
            cupo.limit.narrow.paths = /narrow
            cupo.limit.race.rate = 10/minute
            cupo.limit.race.paths = /race
            cupo.limit.member.rate = 2/minute
            cupo.limit.member.paths = /company
            cupo.limit.member.key = query:member
            cupo.limit.company.rate = 4/minute
            cupo.limit.company.paths = /company
            cupo.limit.pages.rate = 10/minute
            cupo.limit.pages.paths = /pages
            cupo.limit.pages.cost = query:count
            cupo.limit.trial.rate = 2/minute
            cupo.limit.trial.paths = /race
            cupo.limit.trial.mode = shadow
            cupo.limit.plan.rate = 10/minute
            cupo.limit.plan.paths = /plan
            cupo.limit.plan.key = team
            """;

    @Test
    void twoLimitsOnOneKeyCountApart() {
        client.get("/wide").statuses(5);

        assertThat(client.get("/narrow").statuses(3)).containsExactly(200, 200, 429);
    }

    @Test
    void racingRequestsGetExactlyTheQuota() {
        assertThat(client.get("/race").race(100))
                .extracting(Reply::status)
                .containsOnly(200, 429)
                .filteredOn(status -> status == 200)
                .hasSize(10);
    }

    @Test
    void aNarrowLimitsRefusalsDoNotDrainABroadOne() {
        client.get("/company?member=a").statuses(10);

        assertThat(client.get("/company?member=b").statuses(3)).containsExactly(200, 200, 429);
    }

    @ParameterizedTest
    @ValueSource(longs = {11, Long.MAX_VALUE})
    void aCostThatCanNeverFitIsRefusedWithNoRetryTime(long cost) {
        Reply refusal = client.get("/pages?count=" + cost).send();

        assertThat(refusal.refusedBy()).isEqualTo("pages");
        assertThat(refusal.headers("Retry-After")).isEmpty();
        assertThat(client.get("/pages?count=10").send().status()).isEqualTo(200);
    }

    @Test
    void aShadowLimitChangesNothingThatAClientSees() {
        Call wouldBeRefusals = client.get("/unlimited/shadow-refused?limit=trial");
        long before = Long.parseLong(wouldBeRefusals.send().text());

        for (int left = 9; left >= 5; left--) {
            Reply reply = client.get("/race").send();
            assertThat(reply.status()).isEqualTo(200);
            assertThat(reply.limit()).isEqualTo(10);
            assertThat(reply.remaining()).isEqualTo(left);
        }
        assertThat(Long.parseLong(wouldBeRefusals.send().text())).isEqualTo(before + 3);
    }

    @Test
    void usageOutlivesChangesOfTheQuota() {
        Call call = client.get("/plan").header("X-Team", "red");
        call.statuses(8);

        grant(20);
        assertThat(call.send().remaining()).isEqualTo(11);

        grant(5);
        Reply refusal = call.send();
        assertThat(refusal.refusedBy()).isEqualTo("plan");
        assertThat(refusal.remaining()).isZero();

        grant(20);
        assertThat(call.send().remaining()).isEqualTo(10);
    }

    private void grant(int quota) {
        assertThat(client.get("/unlimited/override?limit=plan&quota=" + quota)
                        .send()
                        .status())
                .isEqualTo(200);
    }
}
