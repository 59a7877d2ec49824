package dev.cupo.store.spi;

/** Opens one family of stores. Found by {@link java.util.ServiceLoader}. */
public interface StoreProvider {

    /** Whether this provider knows a value of {@code cupo.store}, whose scheme or keyword is in lower case. */
    boolean handles(String location);

    /**
     * Opens the store, which need not be reachable yet.
     *
     * @throws IllegalArgumentException if the location or an option is wrong
     */
    Store open(String location, StoreContext context);
}
