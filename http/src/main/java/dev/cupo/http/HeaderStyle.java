package dev.cupo.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.limit.Kind;
import dev.cupo.limit.Limit;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The ways of telling a client where it stands. */
enum HeaderStyle {
    X_RATELIMIT("X-RateLimit-Limit", "X-RateLimit-Remaining", "X-RateLimit-Reset"),
    X_RATELIMIT_SECONDS("X-RateLimit-Limit", "X-RateLimit-Remaining", "X-RateLimit-Reset"),
    RATELIMIT("RateLimit-Limit", "RateLimit-Remaining", "RateLimit-Reset"),
    IETF_10("RateLimit-Policy", "RateLimit"),
    IETF_12("RateLimit-Policy", "RateLimit"),
    NONE;

    /** Of a structured field. With one more digit, a client must drop the whole header. */
    private static final long LARGEST_INTEGER = 999_999_999_999_999L;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> names;

    HeaderStyle(String... names) {
        this.names = List.of(names);
    }

    List<String> names() {
        return names;
    }

    /**
     * Writes this style's headers.
     *
     * @param readings of the advertised limits, the one that matters most first
     */
    void write(Exchange exchange, List<Reading> readings) {
        switch (this) {
            case X_RATELIMIT, X_RATELIMIT_SECONDS, RATELIMIT -> writeFirst(exchange, readings.get(0));
            case IETF_10 -> writeAll(exchange, readings, ";r=", ";t=");
            case IETF_12 -> writeAll(exchange, readings, ";a=", ";w=");
            case NONE -> {}
        }
    }

    private void writeFirst(Exchange exchange, Reading reading) {
        exchange.setHeader(names.get(0), Long.toString(reading.standing().quota()));
        exchange.setHeader(names.get(1), Long.toString(reading.remaining()));
        if (reading.hasReset()) {
            long reset = this == X_RATELIMIT ? reading.resetAtSecond() : reading.resetInSeconds();
            exchange.setHeader(names.get(2), Long.toString(reset));
        }
    }

    private void writeAll(Exchange exchange, List<Reading> readings, String remaining, String reset) {
        StringBuilder policies = new StringBuilder();
        StringBuilder states = new StringBuilder();
        Set<String> labels = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Reading reading : readings) {
            Limit limit = reading.standing().limit();
            if (!labels.add(limit.reporting().label())) {
                continue; // A field may name a policy once, in whatever letter case.
            }
            item(policies, limit)
                    .append(";q=")
                    .append(Math.min(reading.standing().quota(), LARGEST_INTEGER));
            if (limit.kind() == Kind.CONCURRENT) {
                policies.append(";qu=\"concurrent-requests\"");
            } else if (limit.kind().isRate() && !limit.period().isMonthly()) {
                policies.append(";w=").append(limit.period().millis() / 1000);
            }
            item(states, limit).append(remaining).append(Math.min(reading.remaining(), LARGEST_INTEGER));
            if (reading.hasReset()) {
                states.append(reset).append(reading.resetInSeconds());
            }
        }
        exchange.setHeader(names.get(0), policies.toString());
        exchange.setHeader(names.get(1), states.toString());
    }

    /** Begins an item with the label as a structured field's string, which can hold only printable ASCII. */
    private static StringBuilder item(StringBuilder list, Limit limit) {
        list.append(list.isEmpty() ? "\"" : ", \"");
        for (byte octet : limit.reporting().label().getBytes(UTF_8)) {
            if (octet < ' ' || octet > '~') {
                list.append('%').append(HexFormat.of().toHexDigits(octet));
            } else {
                list.append(octet == '"' || octet == '\\' ? "\\" : "").append((char) octet);
            }
        }
        return list.append('"');
    }
}
