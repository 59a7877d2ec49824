package dev.cupo.http;

import dev.cupo.Facts;

/**
 * Supplies the facts of {@code cupo.facts}. This is where a token is verified, and where a company that the request
 * names is checked to be the caller's. One instance serves all threads.
 */
@FunctionalInterface
public interface CallerResolver {

    /**
     * Called only if a limit needs one of the facts, and once for a request, unless authentication later changes what
     * it read. What it throws fails the request.
     *
     * @param request the built-in facts, and the aliases of {@code cupo.fact}
     */
    Facts resolve(Facts request);
}
