package dev.cupo.http;

/** Carries a refusal from {@link Admission#require} up to the filter or the JAX-RS runtime, which sends it. */
public final class RefusedException extends RuntimeException {
    private final transient Reply reply;
    private final String limit;

    RefusedException(String limit, Reply reply) {
        // Refusals come in floods, and are no fault of the program's: a stack trace would only cost.
        super("Refused by the limit " + limit, null, false, false);
        this.limit = limit;
        this.reply = reply;
    }

    /** The name of the limit that is reported. */
    public String limit() {
        return limit;
    }

    public Reply reply() {
        return reply;
    }
}
