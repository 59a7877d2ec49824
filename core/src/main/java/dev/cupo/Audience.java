package dev.cupo;

import dev.cupo.ledger.Entry;
import dev.cupo.policy.Policy;
import dev.cupo.store.StoreException;
import dev.cupo.store.spi.StoreContext;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** The listeners, and the log. */
final class Audience implements StoreContext.Health {
    private static final System.Logger LOG = System.getLogger("dev.cupo");

    private final List<Listener> listeners;
    private final Set<String> failingStores = ConcurrentHashMap.newKeySet();

    /** A listener that fails does so on every refusal, and those come in floods. */
    private final Set<Listener> complainedOf = ConcurrentHashMap.newKeySet();

    Audience(List<Listener> listeners) {
        this.listeners = new CopyOnWriteArrayList<>(listeners);
    }

    void add(Listener listener) {
        listeners.add(listener);
    }

    void remove(Listener listener) {
        listeners.remove(listener);
    }

    /** Tells of each limit that did not pass a decided request. */
    void hear(Entry first, long now) {
        if (listeners.isEmpty()) {
            return;
        }
        for (Entry entry = first; entry != null; entry = entry.nextLimit()) {
            if (!entry.passes()) {
                Standing standing = new Standing(entry, now);
                tell(
                        standing.enforced()
                                ? listener -> listener.onRefusal(standing)
                                : listener -> listener.onShadowRefusal(standing));
            }
        }
    }

    @Override
    public void failed(String store, StoreException cause) {
        failingStores.add(store);
        LOG.log(
                Level.WARNING,
                "The store " + store + " does not answer, so each limit follows its on-failure: " + cause.getMessage());
        tell(listener -> listener.onStoreFailure(store, cause));
    }

    @Override
    public void recovered(String store) {
        failingStores.remove(store);
        LOG.log(Level.INFO, "The store " + store + " answers again");
        tell(listener -> listener.onStoreRecovery(store));
    }

    void reloaded(Policy policy) {
        tell(listener -> listener.onReload(policy.limits()));
    }

    Set<String> failingStores() {
        return Set.copyOf(failingStores);
    }

    private void tell(Consumer<Listener> news) {
        for (Listener listener : listeners) {
            try {
                news.accept(listener);
            } catch (RuntimeException e) {
                LOG.log(
                        complainedOf.add(listener) ? Level.ERROR : Level.DEBUG,
                        "The listener " + listener + " failed",
                        e);
            }
        }
    }
}
