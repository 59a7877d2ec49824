package dev.cupo.jcache;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Entry;
import dev.cupo.store.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * One attempt at steps that start with the same ledger: it reads, decides them all, and writes each ledger once.
 *
 * <p>A reserve is a second cache entry, and no write spans two. So reserves are read after their parent and written
 * before it, and the parent's compare-and-set decides: whoever sees its charge then sees the reserve's too. If it fails,
 * the reserves get their units back. Meanwhile a reserve can look too full, but never too empty.
 */
final class Posting {
    private final TextCaches caches;
    private final Function<Entry, String> keys;

    /** In the order in which they were read. */
    private final Map<String, Page> pages = new LinkedHashMap<>();

    /** The entries that have changed each page. */
    private final Map<Page, List<Entry>> changes = new HashMap<>();

    Posting(TextCaches caches, Function<Entry, String> keys) {
        this.caches = caches;
        this.keys = keys;
    }

    /** Returns whether the steps are stored. If not, nothing is charged, and they are to be taken again. */
    boolean attempt(List<Step> steps) {
        steps.forEach(this::take);
        long now = steps.get(0).now();
        List<Page> order = new ArrayList<>(pages.values());
        for (int i = order.size() - 1; i >= 0; i--) {
            if (changes.containsKey(order.get(i)) && !order.get(i).write(now)) {
                order.subList(i + 1, order.size()).forEach(written -> undo(written, now));
                return false;
            }
        }
        return true;
    }

    private void take(Step step) {
        List<Entry> chain = step.first().chain();
        List<Page> opened = new ArrayList<>(chain.size());
        for (Entry entry : chain) {
            Page page = pages.computeIfAbsent(
                    keys.apply(entry), key -> new Page(caches, entry.terms().meter(), key));
            page.ledger.inspect(entry, step.now());
            opened.add(page);
        }
        step.decide(step.first().judge(step.admissible()));
        for (int i = 0; i < chain.size(); i++) {
            if (opened.get(i).ledger.post(chain.get(i), step.now())) {
                changes.computeIfAbsent(opened.get(i), page -> new ArrayList<>())
                        .add(chain.get(i));
            }
        }
    }

    private void undo(Page page, long now) {
        for (Entry entry : changes.getOrDefault(page, List.of())) {
            if (entry.isCharged()) {
                amend(Amendment.REFUND, entry, entry.receipt(), now);
            }
        }
    }

    /** Changes one ledger, however many attempts that takes. */
    void amend(Amendment amendment, Entry entry, long receipt, long now) {
        String key = keys.apply(entry);
        Contention.retry(() -> {
            Page page = new Page(caches, entry.terms().meter(), key);
            page.ledger.amend(amendment, entry.terms(), receipt, now);
            return !page.isStored() || page.write(now);
        });
    }
}
