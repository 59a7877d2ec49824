package dev.cupo.store.spi;

import dev.cupo.ledger.Entry;

/** The arguments of one {@link Store#step}, and then its result. */
public final class Step {
    private final Entry first;
    private final boolean admissible;
    private final long now;
    private boolean decided;
    private boolean admitted;

    public Step(Entry first, boolean admissible, long now) {
        this.first = first;
        this.admissible = admissible;
        this.now = now;
    }

    public Entry first() {
        return first;
    }

    public boolean admissible() {
        return admissible;
    }

    public long now() {
        return now;
    }

    /** Records the result, once the step is stored and each entry has its report. */
    public void decide(boolean admitted) {
        this.admitted = admitted;
        decided = true;
    }

    public boolean isDecided() {
        return decided;
    }

    public boolean admitted() {
        return admitted;
    }
}
