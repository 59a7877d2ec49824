package dev.cupo.limit;

import java.time.temporal.ChronoUnit;

/** The period of a rate, in the unit that its author chose. */
public record Period(long count, ChronoUnit unit) {

    public boolean isMonthly() {
        return unit == ChronoUnit.MONTHS;
    }

    /** The length, which for months is their average. */
    public long millis() {
        return count * unit.getDuration().toMillis();
    }
}
