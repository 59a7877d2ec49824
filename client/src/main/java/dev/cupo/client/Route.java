package dev.cupo.client;

/**
 * What is known of the limits that count one kind of request.
 *
 * <p>Headers show only the limit with the fewest units left, so a route is presumed to count in every limit of its
 * caller. But a route that was once told of 299 units left cannot count in a limit of 100: that is how reads go on
 * while the quota for writes is spent.
 */
final class Route {
    /** Every limit that counts this route has a quota above this. */
    private long quotasExceed = -1;

    private boolean known;

    boolean isKnown() {
        return known;
    }

    boolean mayCountIn(Allowance allowance) {
        return allowance.quota() > quotasExceed;
    }

    void learn(Answer answer) {
        if (!answer.readings().isEmpty()) {
            quotasExceed = Math.max(quotasExceed, answer.fewestLeft());
            answer.readings()
                    .forEach(reading -> quotasExceed =
                            Math.min(quotasExceed, reading.limit().quota() - 1));
        } else if (answer.status() < 300 && !known) {
            quotasExceed = Long.MAX_VALUE; // Nothing limits it.
        }
        // A bare 5xx may come from a gateway, which knows nothing of the limits.
        known |= !answer.readings().isEmpty() || answer.status() < 500;
    }
}
