package dev.cupo.ledger;

import static dev.cupo.ledger.LedgerTest.read;
import static dev.cupo.ledger.LedgerTest.step;
import static dev.cupo.ledger.LedgerTest.terms;
import static dev.cupo.ledger.LedgerTest.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.limit.Kind;
import dev.cupo.testing.FuzzTarget;
import dev.cupo.testing.TestClock;
import java.io.IOException;

/** Stored bytes are refused, or are a ledger that grants no more than an empty one and stays readable. */
class LedgerFuzzTest extends FuzzTarget {
    private static final long NOW = TestClock.START.toEpochMilli();
    private static final int QUOTA = 10;

    @Override
    protected void check(byte[] input) throws IOException {
        for (Kind kind : Kind.values()) {
            Ledger ledger;
            try {
                ledger = read(kind, input);
            } catch (IOException refused) {
                assertThat(refused).hasMessageStartingWith("The ledger ");
                continue;
            }
            exercise(ledger, terms(kind, QUOTA));
        }
    }

    private static void exercise(Ledger ledger, Terms terms) throws IOException {
        long before = ledger.usage(terms, NOW);
        assertThat(before).isNotNegative();

        Entry first = step(ledger, terms, NOW);
        assertThat(first.waitMillis()).isPositive();
        if (first.isCharged()) {
            assertThat(first.receipt()).isPositive();
            assertThat(ledger.usage(terms, NOW)).isEqualTo(before + 1);
            ledger.amend(Amendment.REFUND, terms, first.receipt(), NOW);
            assertThat(ledger.usage(terms, NOW)).isBetween(0L, before + 1);
        }
        for (int i = 0; i < QUOTA; i++) {
            step(ledger, terms, NOW);
        }
        assertThat(step(ledger, terms, NOW).fits()).isFalse();

        Ledger again = read(terms.meter().kind(), write(ledger));
        assertThat(again.usage(terms, NOW)).isEqualTo(ledger.usage(terms, NOW));
        assertThat(again.expiresAt()).isEqualTo(ledger.expiresAt());
    }
}
