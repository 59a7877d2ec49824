package dev.cupo.http.idempotency;

import dev.cupo.errors.Refusal;
import dev.cupo.http.Reply;

/** What an idempotency rule makes of a request. */
public sealed interface Outcome {

    /** It has no key, and runs as any other. */
    record Unkeyed() implements Outcome {}

    /** It is the first with its key, and runs under this claim. */
    record First(Claim claim) implements Outcome {}

    /** It is a repeat, and gets this response. */
    record Replay(Reply response) implements Outcome {}

    /** It does not run. */
    record Refused(Refusal refusal) implements Outcome {}
}
