package dev.cupo.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Book;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Meter;
import dev.cupo.ledger.Terms;
import dev.cupo.limit.Kind;
import dev.cupo.redis.Posting.Action;
import dev.cupo.redis.Request.Command;
import dev.cupo.redis.Request.Postings;
import dev.cupo.store.KeyUsage;
import dev.cupo.store.StoreException;
import dev.cupo.store.spi.Records;
import dev.cupo.store.spi.Step;
import dev.cupo.store.spi.Store;
import dev.cupo.store.spi.StoreContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol;

/** Ledgers in Redis, where {@code ledger.lua} keeps them by Redis's own clock. */
final class RedisStore implements Store {
    private static final int SCAN_PAGE = 250;

    /** Enough names to find one in any slot. */
    private static final int PROBE_KEYS = 1 << 18;

    /** How the script starts its complaint of a ledger for which a full Redis has no room. */
    private static final String NO_ROOM = "A ledger is new";

    private record RedisBook(Meter meter) implements Book {}

    private final Router router;
    private final Layout layout;
    private final Script script;
    private final Records records;

    RedisStore(RedisUrl url, StoreContext context, Script script) {
        this.router = new Router(url, context);
        this.layout = new Layout(context.options().namespace(), context.secrets());
        this.script = script;
        this.records = new RedisRecords(router, layout);
        router.start(context);
    }

    @Override
    public Book open(Meter meter) {
        return new RedisBook(meter);
    }

    @Override
    public boolean step(Entry first, boolean admissible, long now) {
        Step step = new Step(first, admissible, now);
        stepAll(List.of(step));
        return step.admitted();
    }

    @Override
    public void stepAll(List<Step> steps) {
        List<Posting> postings = new ArrayList<>();
        long now = Long.MIN_VALUE;
        for (Step step : steps) {
            now = Math.max(now, step.now());
            for (Entry entry = step.first(); entry != null; entry = entry.next()) {
                Action action =
                        entry.next() != null ? Action.JOIN : step.admissible() ? Action.STEP : Action.REFUSED_STEP;
                postings.add(new Posting(action, layout.ledger(entry), entry.terms(), leaseId(entry)));
            }
        }
        Iterator<?> reports = figures(postings, now).iterator();
        for (Step step : steps) {
            for (Entry entry = step.first(); entry != null; entry = entry.next()) {
                entry.report((Long) reports.next(), (Long) reports.next(), (Long) reports.next());
            }
            boolean admitted = step.admissible();
            for (Entry entry = step.first(); entry != null; entry = entry.next()) {
                admitted &= !entry.refuses();
            }
            step.decide(admitted);
        }
    }

    private static long leaseId(Entry entry) {
        return entry.terms().meter().kind() == Kind.CONCURRENT
                ? ThreadLocalRandom.current().nextLong(1, Entry.NEVER)
                : 0;
    }

    @Override
    public void amend(Amendment amendment, Entry entry, long receipt, long now) {
        figures(List.of(new Posting(Action.of(amendment), layout.ledger(entry), entry.terms(), receipt)), now);
    }

    /** Runs postings of one slot. Each has {@link Batch#REPORT_SIZE} numbers in the reply, or as many complaints. */
    private List<?> post(List<Posting> postings, long now) {
        int slot = router.slot(postings.get(0).key());
        return (List<?>) router.call(slot, new Postings(script, slot, postings, now));
    }

    /** As {@link #post}, but a complaint is thrown. */
    private List<?> figures(List<Posting> postings, long now) {
        List<?> reports = post(postings, now);
        for (Object report : reports) {
            if (report instanceof byte[] complaint) {
                String meters = postings.stream()
                        .map(posting -> posting.terms().meter().id())
                        .collect(Collectors.joining(" or "));
                String message = Connection.text(complaint) + " (of " + meters + ")";
                throw message.startsWith(NO_ROOM)
                        ? StoreException.full(message)
                        : StoreException.unreadable(message, null);
            }
        }
        return reports;
    }

    /** A {@link Line} combines the steps of every key, and amendments too. */
    @Override
    public boolean combinesSteps() {
        return true;
    }

    @Override
    public Object partition(Entry entry) {
        return router.isSharded() ? router.slot(layout.ledger(entry)) : this;
    }

    @Override
    public Object node(Entry entry) {
        return router.isSharded() ? router.node(layout.ledger(entry)) : router;
    }

    @Override
    public Object node(String record) {
        return router.node(layout.record(record));
    }

    /** Runs a script that may write, which a replica and a Cluster that is down both refuse. */
    @Override
    public void probe(Object node, long now) {
        boolean primary = router.survey().contains(node);
        String key = Stream.iterate(0, i -> i < PROBE_KEYS, i -> i + 1)
                .map(i -> "probe-" + i)
                .filter(candidate -> !primary || node(candidate).equals(node))
                .findFirst()
                .orElse("probe");
        records.replace(key, null, null, 0, now);
    }

    @Override
    public void scan(Terms terms, long now, Consumer<KeyUsage> visitor) {
        String glob = layout.ledgers(terms.meter());
        Set<String> seen = new HashSet<>(); // SCAN can return a key twice.
        for (HostAndPort primary : router.survey()) {
            String cursor = "0";
            do {
                List<?> page = (List<?>) router.call(
                        primary, Command.of(Protocol.Command.SCAN, cursor, "MATCH", glob, "COUNT", SCAN_PAGE));
                cursor = Connection.text(page.get(0));
                ((List<?>) page.get(1))
                        .stream()
                                .map(Connection::text)
                                .filter(seen::add)
                                .map(name -> new Posting(Action.READ, name.getBytes(UTF_8), terms, 0))
                                .collect(Collectors.groupingBy(posting -> router.slot(posting.key())))
                                .values()
                                .forEach(postings -> visit(postings, now, visitor));
            } while (!cursor.equals("0"));
        }
    }

    private void visit(List<Posting> postings, long now, Consumer<KeyUsage> visitor) {
        Iterator<?> reports = post(postings, now).iterator();
        for (Posting posting : postings) {
            long used = reports.next() instanceof Long figure ? figure : 0;
            long ban = reports.next() instanceof Long figure ? figure : 0;
            reports.next();
            if (used > 0 || ban > 0) {
                visitor.accept(
                        new KeyUsage(layout.storedKey(new String(posting.key(), UTF_8)), used, Duration.ofMillis(ban)));
            }
        }
    }

    @Override
    public Records records() {
        return records;
    }

    @Override
    public void close() {
        router.close();
    }
}
