package dev.cupo.openapi;

import dev.cupo.http.Gate;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where the filters meet the application. It is static, because neither library gives a filter the servlet context.
 *
 * <p>A MicroProfile server builds its document once, often before the application has started, and serves that model
 * from then on. So the model is written to when both are there, and again whenever the policy or an override changes.
 */
final class Rendezvous {
    private static final Duration PAUSE = Duration.ofSeconds(2);

    private static @Nullable Api running;
    private static @Nullable Consumer<Api.Edition> document;
    private static List<Object> written = List.of();

    private Rendezvous() {}

    static void started(Api api) {
        // Not when the document comes: Payara runs no managed thread that its own modules ask for.
        api.gate().cupo().engine().background().every(PAUSE, "openapi", Rendezvous::refresh);
        synchronized (Rendezvous.class) {
            if (running != null) {
                throw new IllegalStateException(
                        "Two applications share cupo-openapi. Put it in each one's WEB-INF/lib.");
            }
            running = api;
            introduce();
        }
    }

    static synchronized void stopped(Api api) {
        if (api.equals(running)) {
            running = null;
            document = null;
        }
    }

    /** For a document that is filtered for each request. */
    static synchronized Api.Edition edition() {
        return running == null ? Api.Edition.NONE : running.edition();
    }

    /** For a document that is filtered once. */
    static synchronized void keepCurrent(Consumer<Api.Edition> model) {
        document = model;
        introduce();
    }

    private static void introduce() {
        if (running != null && document != null) {
            document.accept(running.edition());
            // The server may still be at work on the model, and undo that, so the next refresh writes it again.
            written = List.of();
        }
    }

    private static synchronized void refresh() {
        if (running != null && document != null) {
            Gate gate = running.gate();
            List<Object> state = List.of(gate.policy(), gate.cupo().overrides());
            if (!state.equals(written)) {
                document.accept(running.edition());
                written = state;
            }
        }
    }
}
