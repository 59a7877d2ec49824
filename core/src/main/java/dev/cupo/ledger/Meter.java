package dev.cupo.ledger;

import dev.cupo.limit.Kind;
import dev.cupo.limit.Period;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;

/** What a limit's counters measure. Two meters with the same {@link #id} share their counters. */
public final class Meter {
    /** What lasts for more milliseconds than this must survive a restart. */
    public static final long LASTING = Duration.ofHours(1).toMillis();

    private final String id;
    private final Kind kind;
    private final long period;
    private final long slide;
    private final boolean secret;
    private final Duration ban;
    private final Boundaries boundaries;

    /** Describes the counters of a limit that bans nobody. */
    public Meter(String name, Kind kind, Period period, ZoneId zone, List<String> key, boolean secret) {
        this(name, kind, period, zone, key, secret, Duration.ZERO);
    }

    /**
     * Describes the counters of one limit.
     *
     * @param period of a rate; other kinds ignore it
     * @param key the names of the facts that the counters are keyed by
     * @param secret whether keys may hold what a client sent, which must not leave the heap
     * @param ban how long a ban will be; no part of the id
     */
    public Meter(String name, Kind kind, Period period, ZoneId zone, List<String> key, boolean secret, Duration ban) {
        this.ban = ban;
        this.kind = kind;
        this.period = kind.isRate() ? period.millis() : 0;
        this.slide = kind == Kind.SLIDING ? this.period : 0;
        this.secret = secret;
        this.boundaries = new Boundaries(period, zone);
        String zoneId = kind == Kind.FIXED ? zone.normalized().getId() : "";
        String shape = kind + " " + this.period + " " + zoneId + " " + String.join(",", key);
        this.id = name + "." + Keys.digest(shape).substring(0, 8);
    }

    /** The limit's name and a digest of its shape, so that a limit that changes shape starts afresh. */
    public String id() {
        return id;
    }

    public Kind kind() {
        return kind;
    }

    /** A rate's period in milliseconds, else 0. */
    public long period() {
        return period;
    }

    /** The period if the window slides, else 0. */
    long slide() {
        return slide;
    }

    public boolean secret() {
        return secret;
    }

    public boolean hasLastingUsage() {
        return kind == Kind.CAPACITY || period > LASTING;
    }

    public boolean bans() {
        return !ban.isZero();
    }

    /** Whether usage or a ban must survive a restart. */
    public boolean hasAnythingLasting() {
        return hasLastingUsage() || ban.toMillis() > LASTING;
    }

    /** The end of the fixed window that holds this time. */
    public long boundaryAfter(long time) {
        return boundaries.after(time);
    }

    @Override
    public String toString() {
        return id;
    }
}
