package dev.cupo.suite.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;

/**
 * Observes a limit of one slot.
 *
 * @param probe a request that takes the slot and ends at once
 * @param hold a request that takes it, sends its headers and stays open
 * @param finish a request outside the limit that ends every open one
 */
public record Slots(Call probe, Call hold, Call finish) {

    public void assertTaken() {
        assertThat(probe.send().status()).isEqualTo(429);
    }

    /** A client can have a whole response a moment before the server has finished with it. */
    public void awaitFree() {
        await("the slot's return")
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .until(() -> probe.send().status() == 200);
    }

    /** Sends the request as soon as the slot is free, and leaves it open. */
    public Connection occupy(Call request) {
        return await("the slot")
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .until(request::open, Slots::admitted);
    }

    /** The slot has come back, and only once. */
    public void assertExactlyOneIsFree() {
        try (Connection held = occupy(hold)) {
            assertTaken();
            finish.send();
            awaitFree();
        }
    }

    private static boolean admitted(Connection connection) {
        boolean admitted = connection.status() != 429;
        if (!admitted) {
            connection.close();
        }
        return admitted;
    }
}
