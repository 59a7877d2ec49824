package dev.cupo.store.shared;

import dev.cupo.store.StoreStatistics;
import dev.cupo.store.spi.Store;
import dev.cupo.store.spi.StoreContext;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A provider's store as the evaluator sees it: a step, a refund and a renewal never throw, and slots stay held for as
 * long as their holder lives.
 */
public final class SharedStore extends Layer {
    private final @Nullable Breaker breaker;

    private SharedStore(Store layers, @Nullable Breaker breaker) {
        super(layers);
        this.breaker = breaker;
    }

    /** Puts the layers around a store, which events and errors will call by this name. */
    public static SharedStore around(Store store, String name, StoreContext context) {
        if (!store.isRemote()) {
            return new SharedStore(Renewer.start(store, context), null);
        }
        Breaker breaker = new Breaker(store, name, context.health());
        Store combined = store.combinesSteps() ? breaker : new Combiner(breaker);
        Store failover = Failover.start(new SpentKeys(combined), breaker, context);
        return new SharedStore(Renewer.start(failover, context), breaker);
    }

    /** Empty if the store is in this process. */
    public Optional<StoreStatistics> statistics() {
        return Optional.ofNullable(breaker).map(Breaker::statistics);
    }
}
