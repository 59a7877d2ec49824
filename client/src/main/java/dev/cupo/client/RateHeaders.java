package dev.cupo.client;

import static java.util.Objects.requireNonNullElse;

import dev.cupo.client.Reading.Limit;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the rate headers of a response, in the most telling style that it has. */
final class RateHeaders {
    /** A Reset this large is a Unix time: as a wait it would be 31 years. */
    private static final long UNIX_TIME = 1_000_000_000;

    private RateHeaders() {}

    static List<Reading> read(Headers response, Instant serverTime) {
        if (requireNonNullElse(HeaderValues.count(response.get("Age")), 0L) > 0) {
            return List.of(); // A cache answered, with the figures of another moment or another caller.
        }
        List<Reading> readings = ietf(response);
        if (readings.isEmpty()) {
            readings = triple("RateLimit-", response, serverTime);
        }
        return readings.isEmpty() ? triple("X-RateLimit-", response, serverTime) : readings;
    }

    private static List<Reading> triple(String prefix, Headers response, Instant serverTime) {
        Long remaining = HeaderValues.count(response.get(prefix + "Remaining"));
        if (remaining == null) {
            return List.of();
        }
        // Early drafts let policies follow the number: 100, 100;w=60.
        long quota =
                quota(requireNonNullElse(response.get(prefix + "Limit"), "").split(",", 2)[0]);
        Long reset = HeaderValues.seconds(response.get(prefix + "Reset"));
        Duration wait = reset != null && reset >= UNIX_TIME
                ? HeaderValues.until(Instant.ofEpochSecond(reset), serverTime)
                : duration(reset);
        return List.of(new Reading(new Limit("", quota), remaining, wait));
    }

    private static List<Reading> ietf(Headers response) {
        Map<String, Map<String, String>> policies = StructuredList.parse(response.get("RateLimit-Policy"));
        List<Reading> readings = new ArrayList<>();
        StructuredList.parse(response.get("RateLimit")).forEach((name, state) -> {
            Map<String, String> policy = policies.getOrDefault(name, Map.of());
            // Draft 10 says r and t where draft 12 says a and w. With no reset, a whole window is sure to do.
            Long remaining = HeaderValues.count(state.getOrDefault("r", state.get("a")));
            Long reset = HeaderValues.seconds(state.getOrDefault("t", state.getOrDefault("w", policy.get("w"))));
            if (remaining != null && policy.getOrDefault("qu", "requests").equals("requests")) {
                readings.add(new Reading(new Limit(name, quota(policy.get("q"))), remaining, duration(reset)));
            }
        });
        return readings;
    }

    private static long quota(@Nullable String value) {
        return requireNonNullElse(HeaderValues.count(value), Limit.UNKNOWN_QUOTA);
    }

    private static @Nullable Duration duration(@Nullable Long seconds) {
        return seconds == null ? null : Duration.ofSeconds(seconds);
    }
}
