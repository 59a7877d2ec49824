package dev.cupo.ledger;

import dev.cupo.limit.Period;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;

/** Where fixed windows end: on the clock and calendar of a time zone, with weeks that start on Monday. */
final class Boundaries {
    private static final LocalDateTime A_MONDAY = LocalDateTime.of(1970, 1, 5, 0, 0);
    private static final LocalDateTime A_NEW_YEAR = LocalDateTime.of(1970, 1, 1, 0, 0);
    private static final long HOUR = Duration.ofHours(1).toMillis();

    private record Span(long from, long until) {}

    private final Period period;
    private final ZoneId zone;
    private volatile Span latest = new Span(0, 0);

    Boundaries(Period period, ZoneId zone) {
        this.period = period;
        this.zone = zone;
    }

    long after(long time) {
        Span span = latest;
        if (time < span.from || time >= span.until) {
            span = new Span(time, period.millis() <= HOUR ? onTheClock(time) : onTheCalendar(time));
            latest = span;
        }
        return span.until;
    }

    /** Short windows follow elapsed time, so that the hour that autumn repeats has its own. */
    private long onTheClock(long time) {
        long offset = zone.getRules().getOffset(Instant.ofEpochMilli(time)).getTotalSeconds() * 1000L;
        return time + period.millis() - Math.floorMod(time + offset, period.millis());
    }

    private long onTheCalendar(long time) {
        LocalDateTime origin = period.isMonthly() ? A_NEW_YEAR : A_MONDAY;
        LocalDateTime local = LocalDateTime.ofInstant(Instant.ofEpochMilli(time), zone);
        long windows = period.unit().between(origin, local) / period.count() - 1;
        long boundary;
        do {
            LocalDateTime end = origin.plus(++windows * period.count(), period.unit());
            boundary = end.atZone(zone).toInstant().toEpochMilli();
        } while (boundary <= time);
        return boundary;
    }
}
