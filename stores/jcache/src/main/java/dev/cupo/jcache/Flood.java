package dev.cupo.jcache;

import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Ledger;

/** Who must outlast a flood of new keys in a cache that evicts. */
final class Flood {
    private Flood() {}

    /** Whether the caller of an entry that has its report is spent or banned, and so must stay refused. */
    static boolean mustSpare(Entry entry, Ledger ledger, long now) {
        // Under a quota of one, each key of a flood is spent; such a key earns its place by coming back.
        boolean exhausted = entry.fits()
                ? entry.remaining() == 0 && entry.terms().depth() > 1
                : entry.room() < entry.terms().depth();
        return exhausted || ledger.bannedUntil() > now;
    }
}
