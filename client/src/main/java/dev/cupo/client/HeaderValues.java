package dev.cupo.client;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers and dates from headers. What is absent or malformed is null. */
final class HeaderValues {
    private static final Pattern NUMBER = Pattern.compile("(\\d+)(\\.\\d+)?");

    /** Stands for any longer number: beyond every quota and wait, yet safe to add to an {@link Instant}. */
    private static final long HUGE = 1_000_000_000_000_000L;

    /** The three forms that RFC 9110 asks a recipient to accept. */
    private static final List<DateTimeFormatter> DATES = List.of(
            DateTimeFormatter.RFC_1123_DATE_TIME,
            DateTimeFormatter.ofPattern("EEEE, dd-MMM-yy HH:mm:ss 'GMT'", Locale.US)
                    .withZone(ZoneOffset.UTC),
            DateTimeFormatter.ofPattern("EEE MMM ppd HH:mm:ss yyyy", Locale.US).withZone(ZoneOffset.UTC));

    private HeaderValues() {}

    /** A number of units, rounded down. */
    static @Nullable Long count(@Nullable String value) {
        return number(value, 0);
    }

    /** A number of seconds, rounded up. */
    static @Nullable Long seconds(@Nullable String value) {
        return number(value, 1);
    }

    static @Nullable Instant date(@Nullable String value) {
        if (value == null) {
            return null;
        }
        for (DateTimeFormatter form : DATES) {
            try {
                return form.parse(value.strip(), Instant::from);
            } catch (DateTimeParseException e) {
                // It may have the next form.
            }
        }
        return null;
    }

    /** The wait that {@code Retry-After} gives, in seconds or as a date. */
    static @Nullable Duration retryAfter(@Nullable String value, Instant serverTime) {
        Long seconds = seconds(value);
        if (seconds != null) {
            return Duration.ofSeconds(seconds);
        }
        Instant date = date(value);
        return date == null ? null : until(date, serverTime);
    }

    static Duration until(Instant moment, Instant now) {
        return moment.isAfter(now) ? Duration.between(now, moment) : Duration.ZERO;
    }

    private static @Nullable Long number(@Nullable String value, int forFraction) {
        Matcher number = NUMBER.matcher(value == null ? "" : value.strip());
        if (!number.matches()) {
            return null;
        } else if (number.group(1).length() > 15) {
            return HUGE;
        }
        boolean whole = number.group(2) == null || Double.parseDouble(number.group(2)) == 0;
        return Long.parseLong(number.group(1)) + (whole ? 0 : forFraction);
    }
}
