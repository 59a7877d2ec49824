package dev.cupo.ledger;

import dev.cupo.limit.Kind;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.EOFException;
import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The units that one key holds under one limit. A step {@linkplain #inspect inspects} all its ledgers, {@linkplain
 * Entry#judge judges}, and then {@linkplain #post posts} to each. There is no clock and no I/O here, and the caller
 * provides exclusion.
 */
public abstract sealed class Ledger extends Resident permits HoldLog, Bucket, Leases {
    private static final byte FORMAT = 1;

    /** A receipt is a hold's mark times this, plus the generation. */
    private static final int GENERATIONS = 1024;

    /** The year 2231, after which the longest period would end beyond {@link Entry#NEVER}. */
    private static final long LATEST = Entry.NEVER - (1L << 39);

    /** The latest time seen. It is the ledger's only "now", so a clock that steps back grants nothing. */
    private long seenAt;

    /** An object, since few keys are ever banned and a reference is half a number. */
    private @Nullable Instant ban;

    /** Rises with each reset, so that a receipt from before it cannot free what was taken since. */
    private short generation;

    /** An empty ledger for one process, where a slot needs no lease because it dies with its holder. */
    public static Ledger local(Meter meter) {
        return meter.kind() == Kind.SMOOTH ? new Bucket() : new HoldLog();
    }

    /** As {@link #local(Meter)}, but as if it had been reset so many times. */
    public static Ledger local(Meter meter, int resets) {
        Ledger ledger = local(meter);
        ledger.generation = (short) Math.floorMod(resets, GENERATIONS);
        return ledger;
    }

    /** An empty ledger for a store that several servers share. */
    public static Ledger shared(Meter meter) {
        return meter.kind() == Kind.CONCURRENT ? new Leases() : local(meter);
    }

    /**
     * Drops what has returned, and reports the entry's room.
     *
     * @return whether the entry is {@linkplain Entry#isRoutine routine}
     */
    public final boolean inspect(Entry entry, long now) {
        Terms terms = entry.terms();
        long room = terms.depth() - usage(terms, now);
        entry.report(isBanned() ? Math.min(room, 0) : room, 0, Entry.NO_RECEIPT);
        return entry.isRoutine();
    }

    /**
     * Takes the cost of a judged entry if it is due, and completes its report.
     *
     * @return whether there is a change to store
     */
    public final boolean post(Entry entry, long now) {
        if (!entry.isCharged() || !entry.isRoutine()) {
            return postUnusual(entry, now);
        }
        grant(entry, now);
        return true;
    }

    /**
     * As {@link #post}, for a routine entry of an admitted step, judged or not. It meets no ban and no ceiling on usage,
     * and awaits only the next unit to return.
     */
    public final void grant(Entry entry, long now) {
        Terms terms = entry.terms();
        long usage = terms.depth() - entry.room() + terms.cost();
        long receipt = receipt(take(terms, terms.cost(), seenAt));
        report(entry, nextReturn(usage, terms, seenAt), receipt, now);
    }

    private boolean postUnusual(Entry entry, long now) {
        Terms terms = entry.terms();
        boolean bans = terms.ban() > 0 && !entry.fits() && !isBanned();
        if (bans) {
            banUntil(seenAt + terms.ban());
        }
        long receipt = entry.isCharged() ? charge(terms, seenAt) : Entry.NO_RECEIPT;
        report(entry, Math.max(bannedUntil(), readyAt(entry)), receipt, now);
        return bans || entry.isCharged();
    }

    private static void report(Entry entry, long readyAt, long receipt, long now) {
        entry.report(entry.room(), readyAt >= Entry.NEVER ? Entry.NEVER : readyAt - now, receipt);
    }

    private long receipt(long mark) {
        return mark * GENERATIONS + generation;
    }

    /** Takes the cost whether or not it fits, and returns the receipt. */
    public final long charge(Terms terms, long now) {
        long units = Math.min(terms.cost(), Terms.MAX_USAGE - usage(terms, now));
        return receipt(take(terms, units, seenAt));
    }

    /** Takes over the usage and any ban of a ledger that stood in for this one. The units count as taken now. */
    public final void absorb(Ledger standIn, Terms terms, long now) {
        if (usage(terms, now) == 0) {
            generation = standIn.generation; // So that the receipts of its slots stay good.
        }
        long units = standIn.usage(terms, now);
        if (units > 0) {
            charge(terms.withCost(units), now);
        }
        banUntil(Math.max(bannedUntil(), standIn.bannedUntil()));
    }

    private long readyAt(Entry entry) {
        Terms terms = entry.terms();
        long allowedUsage = terms.depth() - entry.awaited();
        if (allowedUsage >= 0) {
            return whenUsageIs(allowedUsage, terms, seenAt);
        }
        // Either nothing is held, and so there is no room to gain, or the cost exceeds the quota.
        return entry.fits() ? returnTime(terms, seenAt) : Entry.NEVER;
    }

    public final void amend(Amendment amendment, Terms terms, long receipt, long now) {
        advance(now);
        boolean current = receipt % GENERATIONS == generation;
        switch (amendment) {
            case REFUND -> {
                if (current) {
                    giveBack(terms, receipt / GENERATIONS, seenAt);
                }
            }
            case RENEW -> {
                if (current && this instanceof Leases leases) {
                    leases.renew(receipt / GENERATIONS, returnTime(terms, seenAt));
                }
            }
            case RELEASE -> giveBack(terms, Entry.NEVER, seenAt);
            case PARDON -> ban = null;
            case RESET -> {
                generation = (short) ((generation + 1) % GENERATIONS);
                ban = null;
                clear();
            }
        }
    }

    /** The units held. */
    public final long usage(Terms terms, long now) {
        advance(now);
        return used(terms, seenAt);
    }

    private void advance(long now) {
        if (now > seenAt) {
            seenAt = now;
            dropReturned(now);
        }
    }

    /** The end of the latest ban, which may be past. */
    public final long bannedUntil() {
        return ban == null ? 0 : ban.toEpochMilli();
    }

    private boolean isBanned() {
        return ban != null && seenAt < ban.toEpochMilli();
    }

    private void banUntil(long end) {
        ban = end == 0 ? null : Instant.ofEpochMilli(end);
    }

    /**
     * From when the ledger says no more than an empty one, and may be forgotten; or {@link Entry#NEVER}. One that was
     * reset is worth keeping for as long as the receipts that it voided could be presented.
     */
    public final long expiresAt() {
        return generation > 0 && hasEndlessReceipts() ? Entry.NEVER : heldUntil();
    }

    /** As {@link #expiresAt}, for a store that has its own way to keep voided receipts void. */
    public final long heldUntil() {
        return Math.max(bannedUntil(), emptyAt());
    }

    public final void write(DataOutput out) throws IOException {
        out.writeByte(FORMAT);
        out.writeLong(seenAt);
        out.writeLong(bannedUntil());
        out.writeShort(generation);
        writeHolds(out);
    }

    /** Fills an empty ledger with what one of the same meter wrote. */
    public final void read(DataInput in) throws IOException {
        try {
            readFields(in);
        } catch (EOFException e) {
            throw new IOException("The ledger is damaged: it ends too soon", e);
        }
        dropReturned(seenAt);
    }

    private void readFields(DataInput in) throws IOException {
        byte format = in.readByte();
        if (format != FORMAT) {
            throw new IOException("The ledger has format " + format + ", and this version of Cupo reads " + FORMAT);
        }
        seenAt = within(in.readLong(), 0, LATEST);
        banUntil(within(in.readLong(), 0, Entry.NEVER));
        generation = (short) within(in.readShort(), 0, GENERATIONS - 1);
        readHolds(in);
    }

    /** A figure that no ledger writes could grant units without end, so it is refused. */
    static long within(long figure, long least, long most) throws IOException {
        if (figure < least || figure > most) {
            throw new IOException("The ledger is damaged: " + figure + " is not from " + least + " to " + most);
        }
        return figure;
    }

    /** About the units that were held at the latest step. In a table's ledger it may be read without the lock. */
    public abstract long lastUsage(Meter meter);

    abstract void dropReturned(long now);

    abstract long used(Terms terms, long now);

    /** When one unit, taken now, would return. */
    abstract long returnTime(Terms terms, long now);

    /** Holds the units, and returns the positive mark by which {@link #giveBack} finds them. */
    abstract long take(Terms terms, long units, long now);

    abstract void giveBack(Terms terms, long mark, long now);

    /** The earliest time, from now on, at which at most this many units are held. */
    abstract long whenUsageIs(long units, Terms terms, long now);

    /** When the first unit returns, given how many are held. */
    long nextReturn(long usage, Terms terms, long now) {
        return whenUsageIs(usage - 1, terms, now);
    }

    abstract long emptyAt();

    /** Whether a receipt stays good however late it comes, and looks like every other. */
    boolean hasEndlessReceipts() {
        return false;
    }

    abstract void clear();

    abstract void writeHolds(DataOutput out) throws IOException;

    abstract void readHolds(DataInput in) throws IOException;
}
