package dev.cupo.examples.registry;

import dev.cupo.Facts;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** A customer's credits and belongings: what a real service keeps in its database. */
final class Account {
    private static final Map<String, Account> BY_ID =
            Map.of("agency", new Account(10_000), "bank", new Account(1_000_000), "trial", new Account(5));

    final Map<UUID, Monitors.Monitor> monitors = new ConcurrentHashMap<>();
    final Map<UUID, Webhooks.Endpoint> endpoints = new ConcurrentHashMap<>();
    final Map<UUID, Job> jobs = new ConcurrentHashMap<>();

    private long credits;

    private Account(long credits) {
        this.credits = credits;
    }

    /** The account of a request that has been authenticated. */
    static Account of(Facts caller) {
        return Objects.requireNonNull(BY_ID.get(caller.get("account")));
    }

    synchronized long credits() {
        return credits;
    }

    /** Takes the credits, and returns the response's {@code meta}. */
    synchronized Map<String, Long> pay(long cost) {
        if (cost > credits) {
            throw new ApiError(402, "insufficient_credits", "This request costs more credits than you have.");
        }
        credits -= cost;
        return Map.of("request_credit_cost", cost, "credits_remaining", credits);
    }
}
