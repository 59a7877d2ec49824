package dev.cupo.store;

import dev.cupo.ledger.Ledger;
import dev.cupo.ledger.Terms;
import java.time.Duration;
import java.util.Optional;

/**
 * What one key holds under a limit.
 *
 * @param key the key as it is stored, which is an HMAC if it may hold what a client sent
 * @param ban what is left of the key's ban, or zero
 */
public record KeyUsage(String key, long used, Duration ban) {

    /** For stores: what a scan reports of a ledger; empty if it has neither usage nor a ban. */
    public static Optional<KeyUsage> of(String key, Ledger ledger, Terms terms, long now) {
        long used = ledger.usage(terms, now);
        long ban = Math.max(0, ledger.bannedUntil() - now);
        return used > 0 || ban > 0 ? Optional.of(new KeyUsage(key, used, Duration.ofMillis(ban))) : Optional.empty();
    }
}
