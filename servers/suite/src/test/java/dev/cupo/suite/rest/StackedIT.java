package dev.cupo.suite.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.suite.harness.AlsoOnCxf;
import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.Reply;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A path rule with an annotation or code behind it. */
@AlsoOnCxf
class StackedIT extends RestTestCase {

    static final String POLICY = """
            cupo.limit.stacked.rate = 100/minute
            cupo.limit.stacked.paths = /api/methods/stacked/*
            """;

    @Test
    void thereIsOneSetOfHeadersAndItIsTheTighterLimits() {
        Reply admitted = client.get("/api/methods/stacked").send();
        Reply refused = client.get("/api/methods/stacked").send();

        assertThat(List.of(admitted, refused)).allSatisfy(reply -> {
            assertThat(reply.limit()).isEqualTo(1);
            assertThat(reply.remaining()).isZero();
            assertThat(reply.headers("X-RateLimit-Reset")).hasSize(1);
        });
    }

    @Test
    void theAnnotationsRefusalGivesBackWhatTheFilterTook() {
        assertThat(client.get("/api/methods/stacked").statuses(3)).containsExactly(200, 429, 429);
        assertThat(client.get("/api/methods/stacked/same").send().remaining()).isEqualTo(98);
    }

    @Test
    void aLimitThatBothNameIsChargedOnce() {
        assertThat(client.get("/api/methods/stacked/same").send().remaining()).isEqualTo(99);
        assertThat(client.get("/api/methods/stacked/same").send().remaining()).isEqualTo(98);
    }

    @Test
    void aResourceRequiresALimitThroughItsInjectedAdmission() {
        Call call = client.get("/api/methods/stacked/require");
        assertThat(call.send().remaining()).isEqualTo(1);
        assertThat(call.send().remaining()).isZero();

        Reply refusal = call.send();

        assertThat(refusal.refusedBy()).isEqualTo("declared");
        assertThat(refusal.limit()).isEqualTo(2);
        assertThat(client.get("/api/methods/stacked/same").send().remaining()).isEqualTo(97);
    }
}
