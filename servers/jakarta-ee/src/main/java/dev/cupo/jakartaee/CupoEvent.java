package dev.cupo.jakartaee;

import dev.cupo.Standing;

/**
 * What a {@link dev.cupo.Listener} hears, as CDI events. An {@code @Observes} method runs on the thread that decides,
 * so it should be quick; an {@code @ObservesAsync} one does not. What either throws changes no decision.
 */
public sealed interface CupoEvent {

    /** An enforced limit refused a request. If several did, there is an event for each. */
    record Refused(Standing standing) implements CupoEvent {}

    /** A limit in shadow would have refused a request. */
    record ShadowRefused(Standing standing) implements CupoEvent {}

    /** A store stopped answering. There is one event for each outage. */
    record StoreFailed(String store, Exception cause) implements CupoEvent {}

    /** A store answers again. */
    record StoreRecovered(String store) implements CupoEvent {}
}
