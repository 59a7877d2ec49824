package dev.cupo.store.spi;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** Recurring work. Each chore has its own thread, so that a store that hangs cannot delay a write to the disk. */
public final class Background implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger("dev.cupo");
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final ThreadFactory factory;
    private final List<Thread> threads = new CopyOnWriteArrayList<>();

    /** Stops the threads without an interrupt, which would close a file that one of them is writing. */
    private final CountDownLatch closed = new CountDownLatch(1);

    public Background(ThreadFactory factory) {
        this.factory = factory;
    }

    /** Runs the chore after each pause, until this is closed. */
    public void every(Duration pause, String name, Runnable chore) {
        Thread thread = newThread(name, () -> repeat(pause, name, chore));
        threads.add(thread);
        thread.start();
    }

    /** A thread from the application's factory, which the caller starts and stops. */
    public Thread newThread(String name, Runnable work) {
        Thread thread = factory.newThread(work);
        thread.setName("cupo-" + name);
        thread.setDaemon(true);
        return thread;
    }

    /** Another, with threads from the same factory, that is closed by itself. */
    public Background fork() {
        return new Background(factory);
    }

    private void repeat(Duration pause, String name, Runnable chore) {
        try {
            while (!closed.await(pause.toMillis(), TimeUnit.MILLISECONDS)) {
                try {
                    chore.run();
                } catch (RuntimeException e) {
                    LOG.log(Level.ERROR, "The background task " + name + " failed, and will run again", e);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** For a long chore, which should then give up. */
    public boolean isClosed() {
        return closed.getCount() == 0;
    }

    /** Lets running chores finish, and waits until their threads are gone. */
    @Override
    public void close() {
        closed.countDown();
        try {
            for (Thread thread : threads) {
                thread.join(PATIENCE.toMillis());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
