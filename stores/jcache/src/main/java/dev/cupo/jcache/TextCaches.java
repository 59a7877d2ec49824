package dev.cupo.jcache;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.ledger.Meter;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Stream;

/**
 * The caches of one namespace. They are apart so that each can have its own bound, and a flood of one evicts no other.
 *
 * @param brief rates of up to an hour
 * @param lasting longer rates, which nothing evicts
 * @param kept slots, capacities and records
 * @param roomForLongKeys how many ledgers {@code lasting} takes
 * @param roomForRecords in bytes
 */
record TextCaches(Pool brief, Pool lasting, TextCache kept, long roomForLongKeys, long roomForRecords) {
    static final String BRIEF = "short";

    static String name(String namespace, String part) {
        return "cupo-" + URLEncoder.encode(namespace, UTF_8) + "-" + part;
    }

    static TextCaches openAll(Opener opener) {
        return new TextCaches(
                opener.pool(BRIEF),
                new Pool(opener.whole("long"), null),
                opener.whole("kept"),
                opener.maxKeys(),
                opener.roomForRecords());
    }

    /** For a store that is given only short rates, and whose only records, the sweeper's, may be lost. */
    static TextCaches openBrief(Opener opener) {
        Pool brief = opener.pool(BRIEF);
        return new TextCaches(brief, brief, brief.main(), 0, 0);
    }

    static boolean isBrief(Meter meter) {
        return meter.kind().isRate() && !meter.hasLastingUsage();
    }

    static boolean isLong(Meter meter) {
        return meter.kind().isRate() && meter.hasLastingUsage();
    }

    Pool of(Meter meter) {
        if (isBrief(meter)) {
            return brief;
        }
        return isLong(meter) ? lasting : new Pool(kept, null);
    }

    List<TextCache> all() {
        return Stream.of(brief.caches(), lasting.caches(), List.of(kept))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** Those whose loss costs more than an hour's usage. */
    List<TextCache> precious() {
        return lasting.equals(brief) ? List.of() : List.of(lasting.main(), kept);
    }

    boolean isClosed() {
        return all().stream().anyMatch(cache -> cache.entries.isClosed());
    }
}
