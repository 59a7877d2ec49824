package dev.cupo.suite.servlets;

import dev.cupo.suite.harness.Connection;
import dev.cupo.suite.harness.Slots;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlotsIT extends ServletsTestCase {

    static final String POLICY = """
            cupo.limit.slots.concurrent = 1
            cupo.limit.slots.paths = /slots/*
            """;

    private Slots slots;

    @BeforeEach
    void observe() {
        slots = new Slots(client.get("/slots/ok"), client.get("/slots/hold"), client.get("/unlimited/finish"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ok",
                "send-error",
                "exception",
                "error",
                "forward",
                "async-dispatch",
                "async-status?is=200",
                "async-timeout",
                "async-exception",
                "async-exception-after-dispatch"
            })
    void theSlotReturnsOnceHoweverTheRequestEnds(String action) {
        try (Connection ended = slots.occupy(client.get("/slots/" + action))) {
            slots.assertExactlyOneIsFree();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"hold", "hold-after-dispatch"})
    void anOpenAsynchronousResponseKeepsItsSlot(String action) {
        try (Connection open = slots.occupy(client.get("/slots/" + action))) {
            open.awaitLine("data: held");
            slots.assertTaken();

            slots.finish().send();
            slots.assertExactlyOneIsFree();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"stream", "async-stream"})
    void aClientThatLeavesGivesUpItsSlot(String action) {
        try (Connection download = slots.occupy(client.get("/slots/" + action))) {
            slots.assertTaken();
        }

        slots.assertExactlyOneIsFree();
    }

    @ParameterizedTest
    @ValueSource(strings = {"hold", "hold-briefly"})
    void anAsynchronousRequestThatOutlivesItsClientReturnsItsSlotWhenItEndsOrTimesOut(String action) {
        try (Connection left = slots.occupy(client.get("/slots/" + action))) {
            left.awaitLine("data: held");
        }

        slots.finish().send();

        slots.assertExactlyOneIsFree();
    }
}
