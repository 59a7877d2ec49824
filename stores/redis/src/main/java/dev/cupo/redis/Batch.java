package dev.cupo.redis;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cupo.ledger.Meter;
import dev.cupo.ledger.Terms;
import dev.cupo.limit.Kind;
import dev.cupo.redis.Request.Eval;
import dev.cupo.redis.Request.Postings;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Packs the postings of several callers as one call of {@code ledger.lua}. */
final class Batch {
    /** How many numbers of the reply belong to each posting. */
    static final int REPORT_SIZE = 3;

    /** How far from the expected time the script still runs. It is the shortest window, so three boundaries span it. */
    private static final long TOLERANCE = 1000;

    private static final int ENTRY_BYTES = Integer.BYTES + Double.BYTES;
    private static final int TERMS_BYTES = 3 + 9 * Double.BYTES;

    private Batch() {}

    /** The latest time on the callers' clock. */
    static long now(List<Postings> requests) {
        long now = Long.MIN_VALUE;
        for (Postings request : requests) {
            now = Math.max(now, request.now());
        }
        return now;
    }

    /** The call for a Redis whose clock is thought to be {@code skew} ahead of the callers'. */
    @SuppressWarnings("EnumOrdinal") // The script has the same order, which a test holds.
    static Eval pack(List<Postings> requests, long skew) {
        long expected = now(requests) + skew;
        List<Posting> postings = new ArrayList<>();
        requests.forEach(request -> postings.addAll(request.postings()));

        List<byte[]> keys = new ArrayList<>(postings.size());
        ByteBuffer actions = ByteBuffer.allocate(postings.size());
        ByteBuffer entries = ByteBuffer.allocate(postings.size() * ENTRY_BYTES);
        entries.order(LITTLE_ENDIAN);
        List<byte[]> arguments = new ArrayList<>();
        arguments.add(Long.toString(expected).getBytes(US_ASCII));
        arguments.add(actions.array());
        arguments.add(entries.array());
        IdentityHashMap<Terms, Integer> indexes = new IdentityHashMap<>();
        for (Posting posting : postings) {
            int index = indexes.computeIfAbsent(posting.terms(), terms -> {
                arguments.add(pack(terms, expected));
                return indexes.size() + 1;
            });
            keys.add(posting.key());
            actions.put((byte) posting.action().ordinal());
            entries.putInt(index).putDouble((double) posting.token());
        }
        return new Eval(requests.get(0).script(), keys, arguments);
    }

    @SuppressWarnings("EnumOrdinal") // As above.
    private static byte[] pack(Terms terms, long expected) {
        Meter meter = terms.meter();
        ByteBuffer packed = ByteBuffer.allocate(TERMS_BYTES);
        packed.order(LITTLE_ENDIAN)
                .put((byte) meter.kind().ordinal())
                .put((byte) terms.role().ordinal())
                .put((byte) terms.charging().ordinal());
        for (long figure :
                new long[] {terms.quota(), terms.depth(), terms.cost(), meter.period(), terms.ban(), terms.lease()}) {
            packed.putDouble((double) figure);
        }
        long boundary = expected - TOLERANCE;
        while (meter.kind() == Kind.FIXED && packed.hasRemaining()) {
            boundary = meter.boundaryAfter(boundary);
            packed.putDouble((double) boundary);
        }
        return packed.array();
    }
}
