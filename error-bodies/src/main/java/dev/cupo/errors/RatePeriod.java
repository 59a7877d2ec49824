package dev.cupo.errors;

import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.Set;

/** The period of a rate, as its policy wrote it: 24 hours are not worded as a day. */
public record RatePeriod(long count, ChronoUnit unit) {
    private static final Set<ChronoUnit> UNITS = EnumSet.of(
            ChronoUnit.MILLIS,
            ChronoUnit.SECONDS,
            ChronoUnit.MINUTES,
            ChronoUnit.HOURS,
            ChronoUnit.DAYS,
            ChronoUnit.WEEKS,
            ChronoUnit.MONTHS);

    public RatePeriod {
        if (count < 1 || !UNITS.contains(unit)) {
            throw new IllegalArgumentException("A period is one or more of " + UNITS + ", not " + count + " " + unit);
        }
    }

    /** The words that follow a quota: "per minute", "cada 5 minutos". English, if the language has no bundle. */
    public String inWords(String language) {
        return Phrasebook.orEnglish(language).period(this);
    }
}
