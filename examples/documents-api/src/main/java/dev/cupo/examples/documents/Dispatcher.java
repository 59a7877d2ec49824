package dev.cupo.examples.documents;

import dev.cupo.Limiter;
import dev.cupo.examples.documents.Document.Status;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** The queue of documents, and a worker that stands in for the tax authority. */
@WebListener
public final class Dispatcher implements ServletContextListener {
    /** How the authority behaves: whether it answers, and after how long. */
    public record Authority(boolean available, long millis) {}

    private final ScheduledExecutorService worker =
            Executors.newSingleThreadScheduledExecutor(work -> new Thread(work, "dispatcher"));
    private final List<Runnable> held = new ArrayList<>();
    private Authority authority = new Authority(true, 500);

    static Dispatcher of(ServletContext context) {
        return (Dispatcher) context.getAttribute(Dispatcher.class.getName());
    }

    @Override
    public void contextInitialized(ServletContextEvent event) {
        event.getServletContext().setAttribute(Dispatcher.class.getName(), this);
    }

    @Override
    public void contextDestroyed(ServletContextEvent event) {
        worker.shutdownNow();
    }

    /** Queues a document, which holds one unit of the capacity until it has its verdict. */
    void send(Tenant tenant, Document document, Limiter inFlight) {
        schedule(() -> {
            Status verdict = Acquirer.withTaxId(document.draft().buyer()) == null
                    ? Status.REJECTED
                    : tenant.pay() ? Status.ACCEPTED : Status.FAILED;
            inFlight.release(tenant.facts(), 1);
            document.finish(verdict);
        });
    }

    synchronized void set(Authority changed) {
        authority = changed;
        List<Runnable> waiting = List.copyOf(held);
        held.clear();
        waiting.forEach(this::schedule);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The document carries the result.
    private synchronized void schedule(Runnable work) {
        if (authority.available()) {
            worker.schedule(work, authority.millis(), TimeUnit.MILLISECONDS);
        } else {
            held.add(work);
        }
    }
}
