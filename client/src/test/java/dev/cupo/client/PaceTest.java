package dev.cupo.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.client.Reading.Limit;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Orders of events that a real server gives only by chance. */
@Timeout(30)
class PaceTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private final TestTime time = new TestTime();
    private final Pace pace = new Pace(MINUTE, MINUTE, new Timekeeper(time, time.sleeps::add));

    @Test
    void aLateAnswerDoesNotBringBackUnits() throws Exception {
        pace.awaitTurn("a").end(left(3));
        Pace.Turn first = pace.awaitTurn("a");
        Pace.Turn second = pace.awaitTurn("a");
        Pace.Turn third = pace.awaitTurn("a");
        third.end(left(0));
        first.end(left(2));
        second.end(left(1));

        pace.awaitTurn("a");

        assertThat(time.sleeps).containsExactly(Duration.ofSeconds(30));
    }

    @Test
    void answersInAnyOrderLoseNoUnits() throws Exception {
        pace.awaitTurn("a").end(left(4));
        List<Pace.Turn> turns = List.of(pace.awaitTurn("a"), pace.awaitTurn("a"), pace.awaitTurn("a"));
        turns.get(0).end(left(1));
        turns.get(1).end(left(2));
        turns.get(2).end(left(3));

        pace.awaitTurn("a");

        assertThat(time.sleeps).isEmpty();
    }

    @Test
    void believesThatAnotherProcessHasSpentTheRest() throws Exception {
        pace.awaitTurn("a").end(left(9));
        pace.awaitTurn("a").end(left(0));

        pace.awaitTurn("a");

        assertThat(time.sleeps).containsExactly(Duration.ofSeconds(30));
    }

    @Test
    void aRequestWithNoAnswerIsTakenAsCounted() throws Exception {
        pace.awaitTurn("a").end(left(1));
        pace.awaitTurn("a").end(null);

        pace.awaitTurn("a");

        assertThat(time.sleeps).containsExactly(Duration.ofSeconds(30));
    }

    @Test
    void afterAResetOneRequestGoesAheadOfTheRest() throws Exception {
        pace.awaitTurn("a").end(left(0));
        time.advance(MINUTE);
        Pace.Turn ahead = pace.awaitTurn("a");
        FutureTask<Pace.Turn> next = new FutureTask<>(() -> pace.awaitTurn("a"));
        Thread thread = new Thread(next);
        thread.start();
        while (thread.isAlive() && thread.getState() != Thread.State.TIMED_WAITING) {
            Thread.onSpinWait();
        }
        assertThat(next).isNotDone();

        ahead.end(left(3));

        next.get();
        pace.awaitTurn("a");
        pace.awaitTurn("a");
        assertThat(time.sleeps).isEmpty();
    }

    private static Answer left(long remaining) {
        return new Answer(
                200,
                null,
                null,
                false,
                List.of(new Reading(new Limit("limit", 10), remaining, Duration.ofSeconds(30))));
    }
}
