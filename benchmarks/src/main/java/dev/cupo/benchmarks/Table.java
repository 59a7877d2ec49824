package dev.cupo.benchmarks;

import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Rows of contenders, of which the first is Cupo and less is better. A machine drifts, so the contenders of a row take
 * turns, and each ratio is the median of those within a round.
 */
final class Table {
    /** Takes one figure. */
    interface Measurement {
        double take() throws Exception;
    }

    private final int rounds;

    Table(int rounds) {
        this.rounds = rounds;
    }

    /** This table with twice the rounds, for contenders that are close. */
    Table longer() {
        return new Table(2 * rounds);
    }

    /** This table with a third of the rounds, for rows that only show an order of magnitude. */
    Table shorter() {
        return new Table(Math.max(1, rounds / 3));
    }

    void begin(String title, String... contenders) {
        System.out.println("\n| " + title + " | " + String.join(" | ", contenders) + " |");
        System.out.println("|---|" + "---:|".repeat(contenders.length));
    }

    void row(String work, Measurement... contenders) throws Exception {
        double[][] figures = new double[contenders.length][rounds];
        for (int round = 0; round < rounds; round++) {
            for (int turn = 0; turn < contenders.length; turn++) {
                int contender = round % 2 == 0 ? turn : contenders.length - 1 - turn;
                figures[contender][round] = contenders[contender].take();
            }
        }
        StringBuilder line = new StringBuilder("| " + work + " |");
        for (int contender = 0; contender < contenders.length; contender++) {
            double[] own = figures[contender];
            line.append(String.format(Locale.ROOT, " %,.0f", median(round -> own[round])));
            if (contender > 0) {
                line.append(String.format(Locale.ROOT, " (%.2fx)", median(round -> own[round] / figures[0][round])));
            }
            line.append(" |");
        }
        System.out.println(line);
    }

    private double median(IntToDoubleFunction ofRound) {
        double[] sorted =
                IntStream.range(0, rounds).mapToDouble(ofRound).sorted().toArray();
        return (sorted[(rounds - 1) / 2] + sorted[rounds / 2]) / 2;
    }
}
