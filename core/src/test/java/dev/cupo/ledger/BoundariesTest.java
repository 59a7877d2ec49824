package dev.cupo.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.limit.Period;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoundariesTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(textBlock = """
            a day of 23 hours,      1, DAYS,    Europe/Madrid,       2027-03-28T00:00+01:00, 2027-03-29T00:00+02:00
            a day of 25 hours,      1, DAYS,    Europe/Madrid,       2027-10-31T00:00+02:00, 2027-11-01T00:00+01:00
            24h is a day,          24, HOURS,   Europe/Madrid,       2027-10-31T00:00+02:00, 2027-11-01T00:00+01:00
            the repeated hour,      1, HOURS,   Europe/Madrid,       2027-10-31T02:00+02:00, 2027-10-31T02:00+01:00
            its repeat,             1, HOURS,   Europe/Madrid,       2027-10-31T02:00+01:00, 2027-10-31T03:00+01:00
            the skipped hour,       1, HOURS,   Europe/Madrid,       2027-03-28T01:00+01:00, 2027-03-28T03:00+02:00
            a day with no midnight, 1, DAYS,    America/Sao_Paulo,   2018-11-03T00:00-03:00, 2018-11-04T01:00-02:00
            a day with two,         1, DAYS,    America/Havana,      2019-11-03T00:00-04:00, 2019-11-04T00:00-05:00
            a skipped day,          1, DAYS,    Pacific/Apia,        2011-12-29T00:00-10:00, 2011-12-31T00:00+14:00
            a half-hour zone,       1, HOURS,   Asia/Kolkata,        2027-02-10T17:00+05:30, 2027-02-10T18:00+05:30
            a quarter-hour zone,   30, MINUTES, Asia/Kathmandu,      2027-02-10T17:30+05:45, 2027-02-10T18:00+05:45
            the same by the hour,   1, HOURS,   Asia/Kathmandu,      2027-02-10T17:00+05:45, 2027-02-10T18:00+05:45
            a half-hour change,     1, DAYS,    Australia/Lord_Howe, 2027-04-04T00:00+11:00, 2027-04-05T00:00+10:30
            weeks start on Monday,  1, WEEKS,   America/Bogota,      2027-02-08T00:00-05:00, 2027-02-15T00:00-05:00
            a leap February,        1, MONTHS,  UTC,                 2028-02-01T00:00Z,      2028-03-01T00:00Z
            a quarter,              3, MONTHS,  Europe/Madrid,       2027-10-01T00:00+02:00, 2028-01-01T00:00+01:00
            """)
    void aWindowLastsFromOneBoundaryToTheNext(
            String name, int count, ChronoUnit unit, ZoneId zone, OffsetDateTime start, OffsetDateTime end) {
        Period period = new Period(count, unit);
        long from = start.toInstant().toEpochMilli();
        long until = end.toInstant().toEpochMilli();
        for (long time : new long[] {from, (from + until) / 2, until - 1}) {
            assertThat(Instant.ofEpochMilli(new Boundaries(period, zone).after(time)))
                    .as(name)
                    .isEqualTo(end.toInstant());
        }
        Boundaries remembering = new Boundaries(period, zone);
        assertThat(remembering.after(from)).isEqualTo(until);
        assertThat(remembering.after(until)).isGreaterThan(until);
        assertThat(remembering.after(from - 1)).isEqualTo(from);
    }
}
