package dev.cupo.jcache;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Meter;
import dev.cupo.ledger.Terms.Role;
import dev.cupo.store.StoreException;
import dev.cupo.store.spi.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * Changes to stored ledgers, within one visit. An attempt at steps reads all their ledgers at once, decides the steps in
 * turn, and writes each ledger once.
 *
 * <p>No write spans two entries of a cache. So if one is lost, the ledgers that were written get their units back.
 * Meanwhile they can look too full, but never too empty. Reserves are written first, so that it is not their parent, which
 * many share, that looks too full.
 */
final class Posting {
    private final Visit visit;
    private final TextCaches caches;
    private final Copies copies;
    private final Stripes stripes;
    private final Gauge longKeys;
    private final Function<Entry, String> keys;

    Posting(
            Visit visit,
            TextCaches caches,
            Copies copies,
            Stripes stripes,
            Gauge longKeys,
            Function<Entry, String> keys) {
        this.visit = visit;
        this.caches = caches;
        this.copies = copies;
        this.stripes = stripes;
        this.longKeys = longKeys;
        this.keys = keys;
    }

    /** Returns whether the steps are stored and decided. If not, nothing is charged, and they are to be taken again. */
    boolean attempt(List<Step> steps) {
        // On a busy key, a server that wrote without reading would leave the others no gap to write in.
        return attempt(steps, steps.size() == 1);
    }

    private boolean attempt(List<Step> steps, boolean presuming) {
        long now = steps.get(0).now();
        Map<String, Page> pages = new HashMap<>();
        List<List<Page>> opened = new ArrayList<>(steps.size());
        for (Step step : steps) {
            opened.add(open(step.first(), pages, presuming, now));
        }
        boolean[] admitted = new boolean[steps.size()];
        for (int i = 0; i < admitted.length; i++) {
            admitted[i] = take(steps.get(i), opened.get(i));
        }
        List<Page> reserves = new ArrayList<>();
        List<Page> others = new ArrayList<>(pages.size());
        for (Page page : pages.values()) {
            if (page.presumed && page.changes.isEmpty()) {
                // Nothing proves a presumed text that is not written.
                return attempt(steps, false);
            }
            if (!page.changes.isEmpty()) {
                (page.changes.get(0).terms().role() == Role.RESERVE ? reserves : others).add(page);
            }
        }
        List<Page> written = new ArrayList<>(pages.size());
        if (!write(reserves, written, now) || !write(others, written, now)) {
            written.forEach(page -> undo(page, now));
            return false;
        }
        for (int i = 0; i < admitted.length; i++) {
            steps.get(i).decide(admitted[i]);
        }
        pages.values().forEach(Page::spareIfSpent);
        return true;
    }

    /** The page of each entry of a chain. */
    private List<Page> open(Entry first, Map<String, Page> pages, boolean presuming, long now) {
        List<Page> opened = new ArrayList<>();
        for (Entry entry : first.chain()) {
            opened.add(pages.computeIfAbsent(keys.apply(entry), key -> open(entry, key, presuming, now)));
        }
        return opened;
    }

    private Page open(Entry entry, String key, boolean presuming, long now) {
        Meter meter = entry.terms().meter();
        return new Page(visit, caches.of(meter), copies, meter, key, presuming ? copies.presume(key, now) : null);
    }

    private boolean take(Step step, List<Page> pages) {
        List<Entry> chain = step.first().chain();
        boolean full = longKeys.level() >= caches.roomForLongKeys();
        for (int i = 0; i < chain.size(); i++) {
            if (full && pages.get(i).isNewAndLong()) {
                turnAway(chain.get(i));
            } else {
                pages.get(i).ledger().inspect(chain.get(i), step.now());
            }
        }
        boolean admitted = step.first().judge(step.admissible());
        for (int i = 0; i < chain.size(); i++) {
            if (full && pages.get(i).isNewAndLong()) {
                turnAway(chain.get(i));
            } else {
                pages.get(i).post(chain.get(i), step.now());
            }
        }
        return admitted;
    }

    /** There is no room for the entry's ledger. If it is a reserve, its parent decides alone. */
    private static void turnAway(Entry entry) {
        if (entry.terms().role() != Role.RESERVE) {
            throw StoreException.full(
                    "The cache of long rates has cupo.store.max-keys keys, and no room for a new one of "
                            + entry.terms().meter());
        }
        entry.report(0, Entry.NEVER, Entry.NO_RECEIPT);
    }

    /** Writes the pages at once, adds those that were written to the list, and returns whether all were. */
    private boolean write(List<Page> pages, List<Page> written, long now) {
        List<BooleanSupplier> replies = new ArrayList<>(pages.size());
        pages.forEach(page -> replies.add(page.write(now)));
        boolean all = true;
        for (int i = 0; i < pages.size(); i++) {
            Page page = pages.get(i);
            if (replies.get(i).getAsBoolean()) {
                written.add(page);
                if (page.isNewAndLong()) {
                    longKeys.add(1);
                }
            } else {
                all = false;
                // A wrong presumption tells of a write at any time, and not of a race.
                if (!page.presumed) {
                    stripes.markContested(page.changes.get(0), now);
                }
            }
        }
        return all;
    }

    private void undo(Page page, long now) {
        for (Entry entry : page.changes) {
            if (entry.isCharged()) {
                amend(Amendment.REFUND, entry, entry.receipt(), now);
            }
        }
    }

    /** Changes one ledger, however many attempts that takes. */
    void amend(Amendment amendment, Entry entry, long receipt, long now) {
        String key = keys.apply(entry);
        Contention.retry(() -> {
            Page page = open(entry, key, true, now);
            if (amendment == Amendment.RESET) {
                page.discardIfUnreadable();
            }
            page.ledger().amend(amendment, entry.terms(), receipt, now);
            if (!page.isStored()) {
                return true;
            }
            boolean written = page.write(now).getAsBoolean();
            if (written) {
                page.reviewCopy(now);
            }
            return written;
        });
    }
}
