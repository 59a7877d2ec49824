package dev.cupo.http;

import dev.cupo.Facts;
import dev.cupo.Standing;
import java.util.List;
import java.util.Set;

/**
 * One request's running account with the limits. Whatever the filter, the annotations and the application's code take
 * is in it, and is settled when the response is complete. Safe for the threads of an asynchronous request.
 *
 * <p>Each method throws {@link IllegalArgumentException} for a limit that the policy lacks.
 */
public interface Admission {

    /**
     * Applies more limits, all or nothing, whatever their {@code paths}. One that the request has already met under
     * the same key is not charged again, unless this cost is higher, which then takes the place of the first.
     *
     * @throws RefusedException if one refuses; let it propagate, and the client gets the configured refusal
     * @throws IllegalStateException if the response is complete
     */
    default void require(String... limits) {
        require(Facts.none(), limits);
    }

    /** As {@link #require(String...)}, with facts that beat the request's own. */
    void require(Facts extra, String... limits);

    /** As {@link #require(String...)}, taking this many units of each. A cost that is not positive gets a 400. */
    default void require(long cost, String... limits) {
        require(cost, Facts.none(), limits);
    }

    /** As {@link #require(long, String...)}, with facts that beat the request's own. */
    void require(long cost, Facts extra, String... limits);

    /** Gives back what this request took of a limit, and leaves the request out of its count. */
    void refund(String limit);

    /** Forgets all of the caller's usage of a limit, and any ban: after a login that succeeded, say. */
    void reset(String limit);

    /** The limits that their store could not check for this request, so that {@code on-failure} decided. */
    Set<String> unchecked();

    /** The limits that the request has met, those in shadow too. */
    List<Standing> standings();

    /** The request's facts, with its aliases and what the resolver supplies. */
    Facts facts();
}
