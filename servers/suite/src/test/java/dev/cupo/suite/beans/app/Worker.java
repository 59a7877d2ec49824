package dev.cupo.suite.beans.app;

import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.jakartaee.Limits;
import jakarta.ejb.AsyncResult;
import jakarta.ejb.Asynchronous;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import java.util.concurrent.Future;
import java.util.function.Supplier;

/** Starts before the web application, and works outside its requests. */
@Singleton
@Startup
public class Worker {
    @Inject
    @Limits("jobs")
    private Provider<Limiter> jobs;

    public boolean takeJob() {
        return jobs.get().acquire(Facts.none()).allowed();
    }

    @Asynchronous
    public Future<String> later(Supplier<String> work) {
        return new AsyncResult<>(work.get());
    }
}
