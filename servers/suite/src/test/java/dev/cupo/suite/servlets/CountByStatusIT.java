package dev.cupo.suite.servlets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CountByStatusIT extends ServletsTestCase {

    static final String POLICY = """
            cupo.limit.successes.rate = 10/minute
            cupo.limit.successes.paths = /successes/*
            cupo.limit.successes.count = 2xx
            cupo.limit.failures.rate = 2/minute
            cupo.limit.failures.paths = /failures/*
            cupo.limit.failures.count = 401, 403, 500
            cupo.limit.failures.charge = after
            """;

    @ParameterizedTest
    @CsvSource({"status?is=404, 404", "send-error, 403", "exception, 500", "error, 500", "async-status?is=422, 422"})
    void aStatusThatDoesNotCountGetsItsUnitBack(String action, int status) {
        assertThat(client.get("/successes/" + action).send().status()).isEqualTo(status);

        // The probe's own unit is out while its headers are written, and then comes back too.
        await().pollDelay(Duration.ZERO)
                .until(() -> client.get("/successes/status?is=400").send().remaining() >= 9);
    }

    @Test
    void aStatusThatCountsKeepsItsUnit() {
        client.get("/successes/status?is=201").send();
        client.get("/successes/async-status?is=202").send();

        assertThat(client.get("/successes/ok").send().remaining()).isEqualTo(7);
    }

    @ParameterizedTest
    @CsvSource({"status?is=401, 401", "send-error, 403", "exception, 500", "async-status?is=401, 401"})
    void failuresAreChargedOnceTheyAreKnown(String action, int status) {
        assertThat(client.get("/failures/ok").statuses(3)).containsOnly(200);
        assertThat(client.get("/failures/" + action).statuses(2)).containsOnly(status);

        await().pollDelay(Duration.ZERO)
                .until(() -> client.get("/failures/ok").send().status() == 429);
    }
}
