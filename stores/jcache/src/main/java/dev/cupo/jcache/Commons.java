package dev.cupo.jcache;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Things that the engines of one application share by key. The first to claim one opens it, and the last closes it. */
final class Commons<T> {
    /** One engine's use of a thing. */
    final class Claim {
        private final Object key;
        private final T thing;

        private Claim(Object key, T thing) {
            this.key = key;
            this.thing = thing;
        }

        T get() {
            return thing;
        }

        void release() {
            lock.lock();
            try {
                if (claims.remove(this) && claims.stream().noneMatch(other -> other.key.equals(key))) {
                    closer.accept(thing);
                }
            } finally {
                lock.unlock();
            }
        }
    }

    private final Consumer<T> closer;
    private final List<Claim> claims = new ArrayList<>();
    private final Lock lock = new ReentrantLock();

    Commons(Consumer<T> closer) {
        this.closer = closer;
    }

    Claim claim(Object key, Supplier<T> opener) {
        lock.lock();
        try {
            T thing = claims.stream()
                    .filter(other -> other.key.equals(key))
                    .map(Claim::get)
                    .findAny()
                    .orElseGet(opener);
            Claim claim = new Claim(key, thing);
            claims.add(claim);
            return claim;
        } finally {
            lock.unlock();
        }
    }
}
