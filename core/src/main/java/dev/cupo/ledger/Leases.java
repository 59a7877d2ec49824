package dev.cupo.ledger;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Slots in a shared store. Each has an id, so that a late release frees no other, and an end, for a dead holder. */
final class Leases extends Ledger {
    private record Lease(long id, long endsAt, long units) {}

    private final List<Lease> leases = new ArrayList<>();

    void renew(long id, long endsAt) {
        leases.replaceAll(lease -> lease.id == id ? new Lease(id, endsAt, lease.units) : lease);
    }

    @Override
    void dropReturned(long now) {
        leases.removeIf(lease -> lease.endsAt <= now);
    }

    @Override
    public long lastUsage(Meter meter) {
        return leases.stream().mapToLong(Lease::units).sum();
    }

    @Override
    long used(Terms terms, long now) {
        return lastUsage(terms.meter());
    }

    @Override
    long returnTime(Terms terms, long now) {
        return now + terms.lease();
    }

    @Override
    long take(Terms terms, long units, long now) {
        // Random, because a counter would start again when the store forgets an empty ledger.
        long id = ThreadLocalRandom.current().nextLong(1, Entry.NEVER);
        leases.add(new Lease(id, returnTime(terms, now), units));
        return id;
    }

    @Override
    void giveBack(Terms terms, long id, long now) {
        leases.removeIf(lease -> lease.id == id);
    }

    /** A live holder renews, so no lease's end foretells anything; the hint is one whole lease. */
    @Override
    long whenUsageIs(long units, Terms terms, long now) {
        return used(terms, now) <= units ? now : returnTime(terms, now);
    }

    @Override
    long emptyAt() {
        return leases.stream().mapToLong(Lease::endsAt).max().orElse(0);
    }

    @Override
    void clear() {
        leases.clear();
    }

    @Override
    void writeHolds(DataOutput out) throws IOException {
        out.writeInt(leases.size());
        for (Lease lease : leases) {
            out.writeLong(lease.id);
            out.writeLong(lease.endsAt);
            out.writeLong(lease.units);
        }
    }

    @Override
    void readHolds(DataInput in) throws IOException {
        long held = 0;
        for (long count = within(in.readInt(), 0, Integer.MAX_VALUE); count > 0; count--) {
            Lease lease = new Lease(in.readLong(), in.readLong(), within(in.readLong(), 0, Terms.MAX_USAGE - held));
            leases.add(lease);
            held += lease.units;
        }
    }
}
