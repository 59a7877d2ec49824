package dev.cupo.http.body;

import dev.cupo.errors.Cause;
import dev.cupo.errors.Refusal;

/** A body that is refused. */
public final class BodyException extends Exception {
    /** What a refusal is labelled with when no rule of the policy is behind it. */
    private static final String LABEL = "body";

    private final transient Refusal refusal;

    public BodyException(Refusal refusal) {
        super(refusal.cause().name(), null, false, false);
        this.refusal = refusal;
    }

    public static BodyException unreadable() {
        return new BodyException(refusal(Cause.UNREADABLE_BODY).build());
    }

    static Refusal.Builder refusal(Cause cause) {
        return Refusal.builder(cause, LABEL);
    }

    public Refusal refusal() {
        return refusal;
    }
}
