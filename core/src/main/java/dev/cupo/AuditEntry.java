package dev.cupo;

import java.time.Instant;

/**
 * One change that an administrator made.
 *
 * @param subject whom it concerns, such as {@code company=acme}
 * @param detail the quota and its end, for an override that was set; else empty
 */
public record AuditEntry(
        Instant at, Action action, String limit, String subject, String detail, String who, String why) {

    /** The kinds of change. Their names are stored. */
    public enum Action {
        SET_OVERRIDE,
        REMOVE_OVERRIDE,
        RESET,
        PARDON
    }
}
