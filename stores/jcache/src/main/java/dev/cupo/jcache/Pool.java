package dev.cupo.jcache;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one class of ledgers is kept. No two providers choose alike what to evict, so spent callers are kept out of a
 * flood's way instead.
 *
 * @param main has the ledgers, and every change is a compare-and-set of it
 * @param spent has a copy of each whose caller must stay refused, which stands in if the ledger is evicted; null if
 *     none may be
 */
record Pool(TextCache main, @Nullable TextCache spent) {
    /** Ends the name of the second cache. */
    static final String SPENT = "-spent";

    List<TextCache> caches() {
        return spent == null ? List.of(main) : List.of(main, spent);
    }
}
