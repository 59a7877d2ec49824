package dev.cupo.jakartaee;

import dev.cupo.Listener;
import dev.cupo.Standing;
import jakarta.enterprise.event.Event;

/** Fires what the engine tells its listeners. */
record EventRelay(Event<CupoEvent> events) implements Listener {
    @Override
    public void onRefusal(Standing standing) {
        fire(new CupoEvent.Refused(standing));
    }

    @Override
    public void onShadowRefusal(Standing standing) {
        fire(new CupoEvent.ShadowRefused(standing));
    }

    @Override
    public void onStoreFailure(String store, Exception cause) {
        fire(new CupoEvent.StoreFailed(store, cause));
    }

    @Override
    public void onStoreRecovery(String store) {
        fire(new CupoEvent.StoreRecovered(store));
    }

    /** The asynchronous observers first, so that they hear of it even if another one throws. */
    private void fire(CupoEvent event) {
        events.fireAsync(event);
        events.fire(event);
    }
}
