package dev.cupo.store.shared;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Terms.Charging;
import dev.cupo.store.StoreException;
import dev.cupo.store.spi.Store;
import dev.cupo.store.spi.StoreContext;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;

/** Turns to the {@link Standby} when the store does not answer, and brings the store up to date when it returns. */
final class Failover extends Layer {
    private static final System.Logger LOG = System.getLogger("dev.cupo");
    private static final Duration PROBE_PAUSE = Duration.ofMillis(250);
    private static final int MOST_REFUNDS = 50_000;

    /** How many arrears a node gets before it serves again. The rest follow, so that a backlog prolongs no outage. */
    private static final int FIRST_INSTALMENT = 5_000;

    private record Refund(Entry entry, long receipt) {}

    private final Breaker breaker;
    private final InstantSource clock;
    private final Standby standby;

    /** The refunds that could not be sent. Their receipts make them safe to send late. */
    private final Queue<Refund> refunds = new LinkedBlockingQueue<>(MOST_REFUNDS);

    private Failover(Store below, Breaker breaker, StoreContext context) {
        super(below);
        this.breaker = breaker;
        this.clock = context.clock();
        this.standby = new Standby(context);
    }

    /** Starts a layer over {@code below}, whose calls pass through the breaker. */
    static Failover start(Store below, Breaker breaker, StoreContext context) {
        Failover failover = new Failover(below, breaker, context);
        context.background().every(PROBE_PAUSE, "probe", failover::recover);
        return failover;
    }

    @Override
    public boolean step(Entry first, boolean admissible, long now) {
        if (breaker.isDown(first)) {
            return standby.step(first, admissible, false, now);
        }
        try {
            return below.step(first, admissible, now);
        } catch (StoreException e) {
            if (e.isFull() && first.nextLimit() != null) {
                return stepApart(first, admissible, now);
            }
            return standby.step(first, admissible, e.mayHaveRun(), now);
        }
    }

    /** Takes the limits one by one, so that a full store still decides those whose keys it has. */
    private boolean stepApart(Entry first, boolean admissible, long now) {
        boolean admitted = admissible;
        for (Entry limit = first; limit != null; limit = limit.nextLimit()) {
            Entry last = Objects.requireNonNullElse(limit.reserve(), limit);
            Entry rest = last.next();
            last.link(null);
            try {
                admitted = step(limit, admitted, now);
            } finally {
                last.link(rest);
            }
        }
        for (Entry entry : first.chain()) {
            if (!admitted && entry.isCharged() && entry.terms().charging() == Charging.IF_ADMITTED) {
                amend(Amendment.REFUND, entry, entry.surrender(), now);
            }
        }
        return admitted;
    }

    @Override
    public void amend(Amendment amendment, Entry entry, long receipt, long now) {
        switch (amendment) {
            case REFUND, RENEW -> {
                long stored = entry.terms().unchecked() ? standby.present(amendment, entry, receipt, now) : receipt;
                if (stored != Entry.NO_RECEIPT) {
                    present(amendment, entry, stored, now);
                }
            }
            case RELEASE -> below.amend(amendment, entry, receipt, now);
            case RESET, PARDON -> {
                below.amend(amendment, entry, receipt, now);
                standby.forgive(amendment, entry, now);
            }
        }
    }

    private void present(Amendment amendment, Entry entry, long receipt, long now) {
        try {
            below.amend(amendment, entry, receipt, now);
        } catch (StoreException e) {
            if (amendment == Amendment.REFUND && !e.mayHaveRun()) {
                refunds.offer(new Refund(entry, receipt));
            }
        }
    }

    private void recover() {
        Store store = breaker.below;
        for (Object node : breaker.nodesDown()) {
            try {
                store.probe(node, clock.millis());
                standby.settle(store, entry -> node.equals(store.node(entry)), FIRST_INSTALMENT);
                breaker.restore(node);
            } catch (StoreException e) {
                LOG.log(Level.DEBUG, "The store still does not answer", e);
            }
        }
        catchUp();
    }

    private void catchUp() {
        for (int count = refunds.size(); count > 0; count--) {
            Refund refund = refunds.remove();
            if (breaker.isDown(refund.entry)) {
                refunds.offer(refund);
            } else {
                present(Amendment.REFUND, refund.entry, refund.receipt, clock.millis());
            }
        }
        try {
            standby.settle(below, entry -> !breaker.isDown(entry), Integer.MAX_VALUE);
        } catch (StoreException e) {
            LOG.log(Level.DEBUG, "The store failed while it was given what this server had counted", e);
        }
    }

    @Override
    public void close() {
        try {
            if (standby.isOwing() || !refunds.isEmpty()) {
                recover();
            }
        } finally {
            standby.close();
            below.close();
        }
    }
}
