package dev.cupo.jcache;

import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Ledger;

/** How many new keys a cache that evicts takes, and who must outlast them. */
final class Flood {
    /** One key for every 4 KB of heap, which keeps a full cache to about a tenth of it. */
    static final long KEYS_FOR_THIS_HEAP = Runtime.getRuntime().maxMemory() / 4096;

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
