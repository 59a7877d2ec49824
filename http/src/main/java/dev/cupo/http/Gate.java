package dev.cupo.http;

import dev.cupo.Cupo;
import dev.cupo.Rulebook;
import dev.cupo.http.idempotency.Claims;
import dev.cupo.metrics.Jmx;
import dev.cupo.policy.Sources;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** One web application's engine: its {@link Cupo} and its policy, which a reload replaces together. */
public final class Gate implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger("dev.cupo");

    private record Edition(WebPolicy web, Rulebook rulebook) {}

    private final Sources sources;
    private final Deployment deployment;
    private final Cupo cupo;
    private final Claims claims;
    private final Lock reloading = new ReentrantLock();
    private volatile Edition edition;

    private Gate(Sources sources, Deployment deployment) {
        WebPolicy web = WebPolicy.read(sources.read(), deployment);
        Cupo.Builder builder = Cupo.builder().clock(web.clock()).threads(deployment.threads());
        web.listeners().forEach(builder::listener);
        this.sources = sources;
        this.deployment = deployment;
        this.cupo = builder.build(web.policy());
        this.claims = new Claims(cupo);
        try {
            claims.prepare(web.idempotency());
        } catch (RuntimeException e) {
            cupo.close();
            throw e;
        }
        this.edition = new Edition(web, cupo.engine().rulebook());
        web.advice().forEach(advice -> LOG.log(Level.WARNING, advice));
    }

    /**
     * Reads the policy and opens its stores.
     *
     * @throws dev.cupo.limit.PolicyException with every fault that it has
     */
    public static Gate start(Sources sources, Deployment deployment) {
        Gate gate = new Gate(sources, deployment);
        if (gate.policy().jmx()) {
            Jmx.register(gate.cupo);
        }
        sources.watch(gate.cupo.engine().background(), gate::reload);
        return gate;
    }

    /**
     * Reads the sources again. Requests under way finish with the policy that they began with.
     *
     * @throws dev.cupo.limit.PolicyException if the new one has a fault, which leaves the old one in force
     */
    public void reload() {
        reloading.lock();
        try {
            WebPolicy web = WebPolicy.read(sources.read(), deployment);
            List<String> given = edition.web.advice();
            claims.prepare(web.idempotency());
            edition = new Edition(web, cupo.engine().reload(web.policy()));
            web.advice().stream()
                    .filter(advice -> !given.contains(advice))
                    .forEach(advice -> LOG.log(Level.WARNING, advice));
        } finally {
            reloading.unlock();
        }
    }

    /** Begins a request. The caller must {@linkplain Passage#settle settle} it. */
    public Passage open(Exchange exchange) {
        Edition current = edition;
        return new Passage(current.web, current.rulebook.openAccount(), claims, exchange);
    }

    public Cupo cupo() {
        return cupo;
    }

    public WebPolicy policy() {
        return edition.web;
    }

    @Override
    public void close() {
        cupo.close();
    }
}
