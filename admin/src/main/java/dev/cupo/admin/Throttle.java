package dev.cupo.admin;

import dev.cupo.Cupo;
import dev.cupo.Decision;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.admin.reply.Problem;
import dev.cupo.http.Gate;
import dev.cupo.policy.Host;
import dev.cupo.policy.Policy;
import dev.cupo.policy.Settings;
import dev.cupo.policy.Sources;
import dev.cupo.policy.Vocabulary;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;

/**
 * The limits on this module's own endpoints, by client address. They have an engine of their own, in memory, so that
 * they hold when the application's store is down and appear in none of its figures.
 */
final class Throttle implements AutoCloseable {
    private static final String POLICY = """
            cupo.store.dir = none
            cupo.store.max-keys = 100000
            cupo.metrics = false
            cupo.limit.guesses.rate = 10/10m
            cupo.limit.reads.rate = 120/minute
            """;

    private final Gate gate;
    private final Cupo cupo;
    private final Limiter guesses;
    private final Limiter reads;

    Throttle(Gate gate) {
        String ipv6Prefix = Integer.toString(gate.cupo().engine().policy().ipv6Prefix());
        Settings settings = new Sources(path -> null, path -> null)
                .add(Map.of("cupo.properties", POLICY, "cupo.ipv6-prefix", ipv6Prefix))
                .read();
        this.gate = gate;
        this.cupo = Cupo.builder()
                .clock(gate.cupo().clock())
                .threads(work -> gate.cupo().engine().background().newThread("admin", work))
                .build(Policy.read(settings, Host.PLAIN));
        this.guesses = cupo.limiter("guesses");
        this.reads = cupo.limiter("reads");
    }

    /** Counts an attempt to sign in as a failure. Refund it if it succeeds. */
    Decision guess(HttpServletRequest request) {
        return require(guesses, request, "Too many failed attempts from this address.");
    }

    void read(HttpServletRequest request) {
        require(reads, request, "Too many requests from this address.");
    }

    private Decision require(Limiter limiter, HttpServletRequest request, String message) {
        String address = gate.policy()
                .clientAddresses()
                .of(
                        Objects.requireNonNullElse(request.getRemoteAddr(), ""),
                        name -> Collections.list(request.getHeaders(name)));
        Decision decision = limiter.acquire(Facts.of(Vocabulary.IP, address));
        if (!decision.allowed()) {
            long seconds = decision.retryAfter().orElseThrow().plusMillis(999).toSeconds();
            throw new Problem(429, message).with("Retry-After", Long.toString(seconds));
        }
        return decision;
    }

    @Override
    public void close() {
        cupo.close();
    }
}
