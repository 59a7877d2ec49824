package dev.cupo;

import dev.cupo.ledger.Entry;
import dev.cupo.limit.Kind;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The answer to one {@link Limiter#acquire}. Close it to free its concurrency slots. Safe for several threads. */
public final class Decision implements AutoCloseable {
    private final @Nullable Entry first;
    private final boolean allowed;
    private final long now;

    /** If not given, worked out when first asked for, and again once units are given back. Threads that race find the same one. */
    private @Nullable Entry tightest;

    Decision(@Nullable Entry first, boolean allowed, long now, @Nullable Entry tightest) {
        this.first = first;
        this.allowed = allowed;
        this.now = now;
        this.tightest = tightest;
    }

    public boolean allowed() {
        return allowed;
    }

    /** The units left in the enforced limit that has the fewest, or {@link Long#MAX_VALUE} if none applies. */
    public long remaining() {
        Entry tightest = tightest();
        return tightest == null ? Long.MAX_VALUE : Standing.remaining(tightest);
    }

    /** The time until that limit next gains room; empty if there is none, or if only a release gives it room. */
    public Optional<Duration> resetAfter() {
        Entry tightest = tightest();
        long wait = tightest == null ? Entry.NEVER : Standing.waitMillis(tightest);
        return Optional.ofNullable(wait == Entry.NEVER ? null : Duration.ofMillis(wait));
    }

    private @Nullable Entry tightest() {
        Entry found = tightest;
        if (found == null) {
            long fewest = Long.MAX_VALUE;
            for (Entry entry = first; entry != null; entry = entry.next()) {
                // Most entries are ruled out by their own room, before asking what kind they are.
                boolean mayBeTighter = !entry.fits() || entry.remaining() < fewest;
                long remaining = mayBeTighter && Standing.isEnforced(entry) ? Standing.remaining(entry) : fewest;
                if (remaining < fewest) {
                    fewest = remaining;
                    found = entry;
                }
            }
            tightest = found;
        }
        return found;
    }

    /** The name of the limit that is reported, of those that refuse. */
    public Optional<String> refusedBy() {
        return verdict().map(verdict -> verdict.reported().limit().name());
    }

    /** How long to wait before a retry, not rounded; empty if allowed, or if waiting will not help. */
    public Optional<Duration> retryAfter() {
        return allowed ? Optional.empty() : Verdict.retryAfter(standings());
    }

    /** The whole of a refusal. */
    public Optional<Verdict> verdict() {
        return allowed ? Optional.empty() : Optional.of(Verdict.of(standings()));
    }

    /** Each limit that applied, those in shadow too, in order of name. */
    public List<Standing> standings() {
        return Standing.of(first, now);
    }

    /** Gives back what this decision took. A second call does nothing. */
    public void refund() {
        for (Entry entry = first; entry != null; entry = entry.next()) {
            giveBack(entry);
        }
    }

    /** Frees the concurrency slots. A second call does nothing. */
    @Override
    public void close() {
        for (Entry entry = first; entry != null; entry = entry.next()) {
            if (entry.terms().meter().kind() == Kind.CONCURRENT) {
                giveBack(entry);
            }
        }
    }

    private void giveBack(Entry entry) {
        Evaluator.giveBack(entry, now);
        tightest = null;
    }

    @Override
    public String toString() {
        return (allowed ? "allowed " : "refused ") + standings();
    }
}
