package dev.cupo.suite.servlets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.Reply;
import org.junit.jupiter.api.Test;

/** Limits that a servlet applies or undoes by itself. */
class CodeIT extends ServletsTestCase {

    static final String POLICY = """
            cupo.limit.code.rate = 10/minute
            cupo.limit.code.paths = /code/*
            cupo.limit.exports.rate = 1/minute
            cupo.limit.exports.paths = none
            cupo.fact.team = header:X-Team
            cupo.limit.jobs.rate = 2/minute
            cupo.limit.jobs.paths = /jobs
            cupo.limit.jobs.key = team
            """;

    @Test
    void aRequiredLimitRefusesAsAnyOtherAndGivesBackWhatTheFilterTook() {
        Call export = client.get("/code/require?limit=exports");
        assertThat(export.send().limit()).isEqualTo(1);

        Reply refusal = export.send();

        assertThat(refusal.refusedBy()).isEqualTo("exports");
        assertThat(refusal.header("Retry-After")).isEqualTo("60");
        assertThat(refusal.limit()).isEqualTo(1);
        assertThat(client.get("/code/ok").send().remaining()).isEqualTo(8);
    }

    @Test
    void requireWorksWhereNoPathRuleMatches() {
        assertThat(client.get("/unlimited/require?limit=exports").statuses(2)).containsExactly(200, 429);
    }

    @Test
    void refundUndoesThisRequest() {
        client.get("/code/ok").send();
        client.get("/code/refund?limit=code").send();

        assertThat(client.get("/code/ok").send().remaining()).isEqualTo(8);
    }

    @Test
    void resetUndoesEarlierRequestsToo() {
        client.get("/code/ok").statuses(3);
        client.get("/code/forgive?limit=code").send();

        assertThat(client.get("/code/ok").send().remaining()).isEqualTo(9);
    }

    @Test
    void theContextsCupoSharesItsCountersWithTheFilter() {
        assertThat(client.get("/unlimited/acquire?limit=jobs").send().text()).isEqualTo("true");
        assertThat(client.get("/jobs").header("X-Team", "red").statuses(2)).containsExactly(200, 429);
    }
}
