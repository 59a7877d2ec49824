package dev.cupo;

import dev.cupo.ledger.Terms;
import dev.cupo.policy.Vocabulary;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A quota that an administrator has set at run time for the callers who have one value of a fact. It beats the policy.
 *
 * @param value listed as an HMAC if the fact is one that clients send
 * @param quota units, or {@link #UNLIMITED}
 * @param until when it ends, or null if it does not
 */
public record QuotaOverride(
        String limit,
        String fact,
        String value,
        long quota,
        String who,
        String why,
        @Nullable Instant until) {

    public static final long UNLIMITED = Long.MAX_VALUE;

    private static final int LONGEST_TEXT = 1000;

    public QuotaOverride {
        if (quota < 0 || (quota > Terms.MAX_QUOTA && quota != UNLIMITED)) {
            throw new IllegalArgumentException("The quota must be from 0 to " + Terms.MAX_QUOTA + ", or unlimited");
        }
        requireText("value", value);
        requireText("who", who);
        requireText("why", why);
        if (!isNetwork(fact, value)) {
            Vocabulary.spellings(fact, value); // Refuses what is no address, or no method.
        }
    }

    static void requireText(String name, String text) {
        if (text.isBlank() || text.length() > LONGEST_TEXT) {
            throw new IllegalArgumentException("The " + name + " must have from 1 to " + LONGEST_TEXT + " characters");
        }
    }

    /** Whether a value stands for all the IPv6 addresses that share a counter. */
    static boolean isNetwork(String fact, String value) {
        return fact.equals(Vocabulary.IP) && value.contains("/");
    }

    boolean isFor(String limit, String fact, String value) {
        return this.limit.equals(limit) && this.fact.equals(fact) && this.value.equals(value);
    }

    boolean isInForce(Instant now) {
        return until == null || now.isBefore(until);
    }
}
