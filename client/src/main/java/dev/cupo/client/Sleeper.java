package dev.cupo.client;

import java.time.Duration;

/** How the client lets time pass. A test gives one that advances its clock. */
@FunctionalInterface
public interface Sleeper {

    /** Returns once the duration has passed. */
    void sleep(Duration duration) throws InterruptedException;
}
