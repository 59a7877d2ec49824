package dev.cupo.http;

/** What one of a request's filters does beside applying its limits. */
public enum Duty {
    /** Nothing. */
    LIMITS,
    /** It checks sizes. */
    SIZES,
    /** It checks sizes and, being the last, claims the idempotency key and watches an MCP tool's answer. */
    ALL
}
