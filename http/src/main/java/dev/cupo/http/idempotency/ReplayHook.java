package dev.cupo.http.idempotency;

import dev.cupo.Facts;
import dev.cupo.http.Reply;

/** Amends a replayed body, for instance to say that it cost nothing. Named by {@code cupo.idempotency.<name>.hook}. */
@FunctionalInterface
public interface ReplayHook {

    /**
     * The body to send. What is kept does not change. If this throws, the request fails as it would in the application.
     *
     * @param first the first response, as it was kept
     * @param request the facts of the repeat
     */
    byte[] amend(Reply first, Facts request);
}
