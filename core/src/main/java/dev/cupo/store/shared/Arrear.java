package dev.cupo.store.shared;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Ledger;
import dev.cupo.ledger.Terms;
import dev.cupo.store.StoreException;
import dev.cupo.store.spi.LedgerId;
import dev.cupo.store.spi.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The units that one key owes to the store, with those of its reserve. They are kept in ledgers, so that what returns
 * before the store does is never added to it.
 */
final class Arrear {
    private static final class Line {
        final Object key;
        final Ledger ledger;
        Terms terms;
        long storeReceipt = Entry.NO_RECEIPT;

        Line(Entry entry) {
            key = entry.key();
            terms = entry.terms();
            ledger = Ledger.local(terms.meter());
        }
    }

    /** One entry's part of the arrear. */
    final class Share {
        private final Line line;
        private final long mark;

        private Share(Line line, long mark) {
            this.line = line;
            this.mark = mark;
        }

        long mark() {
            return mark;
        }

        /** The store's receipt, if it has been given the units. */
        long storeReceipt() {
            return locked(() -> line.storeReceipt);
        }

        /** Takes the units out, and returns the store's receipt if it holds them. */
        long refund(Terms terms, long now) {
            return locked(() -> {
                long before = line.ledger.usage(terms, now);
                line.ledger.amend(Amendment.REFUND, terms, mark, now);
                return line.ledger.usage(terms, now) < before ? line.storeReceipt : Entry.NO_RECEIPT;
            });
        }
    }

    private final List<Line> lines;

    /** Held while the store is given the units, so that a refund finds them in one place or in the other. */
    private final Lock lock = new ReentrantLock();

    private boolean closed;
    private volatile boolean lackedRoom;

    Arrear(List<Entry> entries) {
        lines = entries.stream().map(Line::new).toList();
    }

    /** Adds the entries' costs and returns their shares; none if this is closed. */
    List<Share> add(List<Entry> entries, long now) {
        return locked(() -> {
            List<Share> shares = new ArrayList<>();
            for (int i = 0; i < lines.size() && !closed; i++) {
                Line line = lines.get(i);
                line.terms = entries.get(i).terms();
                shares.add(new Share(line, line.ledger.charge(line.terms, now)));
            }
            return shares;
        });
    }

    void forget(LedgerId ledger, long now) {
        for (Line line : lines) {
            if (line.key.equals(ledger.key())) {
                locked(() -> {
                    if (line.terms.meter().id().equals(ledger.meter())) {
                        line.ledger.amend(Amendment.RESET, line.terms, Entry.NO_RECEIPT, now);
                    }
                    return line;
                });
            }
        }
    }

    /** Adds the units to the store, if it is reachable, and at most once. Returns whether nothing is owed any more. */
    boolean settle(Store store, Predicate<Entry> reachable, long now, ObjLongConsumer<Entry> added) {
        return locked(() -> {
            Entry debts = closed ? null : debts(now);
            if (debts != null && !reachable.test(debts)) {
                return false;
            }
            closed = true;
            if (debts != null) {
                pay(store, debts, now);
                debts.chain().forEach(debt -> added.accept(debt, now));
            }
            return true;
        });
    }

    /** Whether the store was full when it was last offered the units. */
    boolean lackedRoom() {
        return lackedRoom;
    }

    private @Nullable Entry debts(long now) {
        Entry reserve = lines.size() > 1 ? debt(lines.get(1), null, now) : null;
        return debt(lines.get(0), reserve, now);
    }

    private static @Nullable Entry debt(Line line, @Nullable Entry next, long now) {
        long units = line.ledger.usage(line.terms, now);
        return units == 0 ? null : new Entry(line.terms.asDebt().withCost(units), line.key, next);
    }

    private void pay(Store store, Entry debts, long now) {
        try {
            store.step(debts, true, now);
        } catch (StoreException e) {
            closed = e.mayHaveRun();
            lackedRoom = e.isFull();
            throw e;
        }
        int index = 0;
        for (Entry debt : debts.chain()) {
            lines.get(index++).storeReceipt = debt.receipt();
        }
    }

    private <T> T locked(Supplier<T> work) {
        lock.lock();
        try {
            return work.get();
        } finally {
            lock.unlock();
        }
    }
}
