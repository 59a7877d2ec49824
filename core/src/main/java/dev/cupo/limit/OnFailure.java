package dev.cupo.limit;

/** What a limit does while its store does not answer. */
public enum OnFailure {
    /** Each server counts by itself, and adds that to the store when it returns. */
    LOCAL,
    ALLOW,
    REFUSE
}
