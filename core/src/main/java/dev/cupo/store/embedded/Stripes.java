package dev.cupo.store.embedded;

import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/** A lock for any key, shared with few others, that may be held over I/O. */
final class Stripes {
    private static final int BITS = 6;

    private final List<Lock> locks =
            Stream.<Lock>generate(ReentrantLock::new).limit(1 << BITS).toList();

    Lock of(Object key) {
        return locks.get((key.hashCode() * 0x9E3779B9) >>> (Integer.SIZE - BITS));
    }

    void withAll(Runnable action) {
        locks.forEach(Lock::lock);
        try {
            action.run();
        } finally {
            locks.forEach(Lock::unlock);
        }
    }
}
