package dev.cupo.ledger;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * A token bucket, kept as a debt and a time. A unit adds the period to the debt and each millisecond pays off the
 * quota, so all figures are whole numbers: exact in a double for any usual limit, and proof against overflow for all.
 */
final class Bucket extends Ledger {
    private double debt;
    private long debtAt;

    /** When the debt is paid at the pace of the latest charge. A slower pace does not put this off. */
    private long paidAt;

    private double owed(Terms terms, long now) {
        double paid = (double) (now - debtAt) * terms.quota();
        return now >= paidAt || paid >= debt ? 0 : debt - paid;
    }

    private void owe(double amount, Terms terms, long now) {
        debt = amount;
        debtAt = now;
        paidAt = whenPaid(amount, terms, now);
    }

    private static long whenPaid(double amount, Terms terms, long now) {
        return now + Math.min((long) Math.ceil(amount / Math.max(1, terms.quota())), Entry.NEVER - 1 - now);
    }

    private static double worth(long units, Terms terms) {
        return (double) units * terms.meter().period();
    }

    @Override
    void dropReturned(long now) {}

    @Override
    public long lastUsage(Meter meter) {
        return (long) Math.ceil(debt / meter.period());
    }

    @Override
    long used(Terms terms, long now) {
        return (long) Math.ceil(owed(terms, now) / terms.meter().period());
    }

    @Override
    long returnTime(Terms terms, long now) {
        return whenPaid(worth(1, terms), terms, now);
    }

    @Override
    long take(Terms terms, long units, long now) {
        owe(owed(terms, now) + worth(units, terms), terms, now);
        return paidAt;
    }

    @Override
    void giveBack(Terms terms, long returnsAt, long now) {
        if (now < returnsAt) {
            double unreturned = Math.min(worth(terms.cost(), terms), (double) (returnsAt - now) * terms.quota());
            owe(Math.max(0, owed(terms, now) - unreturned), terms, now);
        }
    }

    @Override
    long whenUsageIs(long units, Terms terms, long now) {
        double excess = owed(terms, now) - worth(units, terms);
        return excess <= 0 ? now : Math.min(paidAt, whenPaid(excess, terms, now));
    }

    @Override
    long emptyAt() {
        return paidAt;
    }

    @Override
    void clear() {
        debt = 0;
    }

    @Override
    void writeHolds(DataOutput out) throws IOException {
        out.writeDouble(debt);
        out.writeLong(debtAt);
        out.writeLong(paidAt);
    }

    @Override
    void readHolds(DataInput in) throws IOException {
        debt = in.readDouble();
        debtAt = within(in.readLong(), 0, Entry.NEVER);
        paidAt = within(in.readLong(), debtAt, Entry.NEVER);
        if (debt < 0 || debt % 1 != 0) {
            throw new IOException("The ledger is damaged: its debt is " + debt);
        }
    }
}
