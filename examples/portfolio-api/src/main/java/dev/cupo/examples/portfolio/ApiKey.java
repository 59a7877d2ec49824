package dev.cupo.examples.portfolio;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A credential of an account, issued for one of its companies. A sandbox company's keys are test keys. */
public record ApiKey(
        String id,
        String secret,
        String account,
        String company,
        boolean test,
        @Nullable Instant expires) {

    boolean isValidAt(Instant now) {
        return expires == null || now.isBefore(expires);
    }
}
