package dev.cupo.examples.portfolio;

import java.util.Objects;
import java.util.Set;

/**
 * What stands behind a NIF.
 *
 * @param delegates other accounts that manage it, or have been given access to it
 */
public record Company(String account, Status status, Set<String> delegates) {
    /** Only a real company makes its account a portfolio. */
    public enum Status {
        REAL,
        SANDBOX,
        ARCHIVED
    }

    public Company {
        ApiError.require(account, "account");
        status = Objects.requireNonNullElse(status, Status.REAL);
        delegates = Objects.requireNonNullElse(delegates, Set.of());
    }

    boolean isSandbox() {
        return status == Status.SANDBOX;
    }
}
