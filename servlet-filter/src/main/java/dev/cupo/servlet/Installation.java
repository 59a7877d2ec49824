package dev.cupo.servlet;

import dev.cupo.Cupo;
import dev.cupo.http.Components;
import dev.cupo.http.Deployment;
import dev.cupo.http.Endpoint;
import dev.cupo.http.Gate;
import dev.cupo.http.WebPolicy;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Policy;
import dev.cupo.policy.Settings;
import dev.cupo.policy.Sources;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Cupo in one web application. Other modules contribute to it from their initializers, in any order; the engine starts
 * when it is first needed, at the latest when the context does. For adapters.
 */
public final class Installation {
    private static final String ATTRIBUTE = Installation.class.getName();

    private final ServletContext context;
    private final ClassLoader loader;
    private final Declarations declarations = new Declarations();
    private final Lineup lineup = new Lineup(declarations);
    private final Orphans orphans = new Orphans();
    private final Map<String, String> annotated = new ConcurrentHashMap<>();
    private final List<Map<String, String>> overrides = new CopyOnWriteArrayList<>();
    private final List<BiConsumer<Settings, Policy>> checks = new CopyOnWriteArrayList<>();
    private final List<Function<Gate, AutoCloseable>> companions = new CopyOnWriteArrayList<>();
    private final List<AutoCloseable> running = new ArrayList<>();
    private final ReentrantLock lock = new ReentrantLock();
    private volatile Components components;
    private volatile UnaryOperator<@Nullable String> consulted = name -> null;
    private volatile ThreadFactory threads = Thread::new;
    private volatile @Nullable Predicate<HttpServletRequest> boundForResource;
    private volatile Function<HttpServletRequest, Predicate<Limit>> exemptAhead = request -> limit -> false;
    private volatile Supplier<List<Endpoint>> endpoints = List::of;
    private volatile boolean ownedByListener;
    private volatile @Nullable Gate gate;

    private Installation(ServletContext context) {
        this.context = context;
        this.loader = Objects.requireNonNullElse(
                context.getClassLoader(), Thread.currentThread().getContextClassLoader());
        this.components = new ConstructedComponents(context, loader);
        checks.add(declarations::check);
        checks.add((settings, policy) -> lineup.check(settings));
    }

    public static Installation of(ServletContext context) {
        // The container starts an application on one thread, so the first call has no rival.
        if (context.getAttribute(ATTRIBUTE) instanceof Installation installation) {
            return installation;
        }
        Installation installation = new Installation(context);
        context.setAttribute(ATTRIBUTE, installation);
        return installation;
    }

    /**
     * Adds the properties of limits that annotations declare, which every other source beats.
     *
     * @throws dev.cupo.limit.PolicyException if the engine is running and they are faulty; they are then left out
     */
    public void declare(Map<String, String> properties) {
        annotated.putAll(properties);
        try {
            reloadIfRunning();
        } catch (RuntimeException e) {
            annotated.keySet().removeAll(properties.keySet());
            throw e;
        }
    }

    /** Adds properties that only system properties beat. */
    public void override(Map<String, String> properties) {
        overrides.add(properties);
    }

    /** Sets a source that replaces the values of the application's own; see {@link Sources#consult}. */
    public void consult(UnaryOperator<@Nullable String> source) {
        consulted = source;
    }

    /** Adds a reader of more properties, or of more faults, to each loading of the policy. */
    public void check(BiConsumer<Settings, Policy> check) {
        checks.add(check);
    }

    /** Starts something with the engine. What it returns is closed before the engine is. */
    public void accompany(Function<Gate, AutoCloseable> companion) {
        companions.add(companion);
    }

    /** Changes where the application's classes come from. */
    public void components(UnaryOperator<Components> change) {
        components = change.apply(components);
    }

    public void threads(ThreadFactory factory) {
        threads = factory;
    }

    /** Says that there are JAX-RS resources, and which requests will certainly reach {@link dev.cupo.http.Passage#identify}. */
    public void resources(Predicate<HttpServletRequest> isBoundForOne) {
        boundForResource = isBoundForOne;
    }

    /** Says where to learn the application's resource methods, if anything asks. */
    public void endpoints(Supplier<List<Endpoint>> source) {
        endpoints = source;
    }

    public List<Endpoint> endpoints() {
        return endpoints.get();
    }

    boolean isBoundForResource(HttpServletRequest request) {
        Predicate<HttpServletRequest> test = boundForResource;
        return test != null && test.test(request);
    }

    /** Says which limits a request is spared ahead of the container's authentication, where no filter can exempt it. */
    public void exemptAhead(Function<HttpServletRequest, Predicate<Limit>> limits) {
        exemptAhead = limits;
    }

    Predicate<Limit> limitsAhead(HttpServletRequest request) {
        return exemptAhead.apply(request).negate();
    }

    /** Writes a request's rate headers again, if it has any, after the server has cleared its response. */
    public void restoreHeaders(ServletRequest request) {
        Visit visit = Visit.of(request, this);
        if (visit != null) {
            visit.passage().restoreHeaders();
        }
    }

    /** All the sources of properties, in their order. */
    public Sources sources() {
        Map<String, String> parameters = new HashMap<>();
        Collections.list(context.getInitParameterNames())
                .forEach(name -> parameters.put(name, context.getInitParameter(name)));
        Sources sources = new Sources(loader::getResourceAsStream, context::getResourceAsStream)
                .add(annotated)
                .add(parameters)
                .add(declarations.properties())
                .consult(consulted);
        overrides.forEach(sources::override);
        return sources.override(Sources.mapOf(System.getProperties()));
    }

    /**
     * The engine, started if need be.
     *
     * @throws dev.cupo.limit.PolicyException if the policy has faults
     */
    public Gate gate() {
        Gate started = gate;
        return started != null ? started : start();
    }

    private Gate start() {
        if (lock.isHeldByCurrentThread()) {
            throw new IllegalStateException(
                    "A resolver, listener or other component asks for Cupo while Cupo is making it."
                            + " Ask later, or make it an @ApplicationScoped bean.");
        }
        lock.lock();
        try {
            Gate started = gate;
            if (started == null) {
                started = Gate.start(sources(), deployment());
                gate = started;
                running.add(started);
                context.setAttribute(Cupo.class.getName(), started.cupo());
                running.add(0, new Forecourt(context, loader, this).publish());
                for (Function<Gate, AutoCloseable> companion : companions) {
                    running.add(0, companion.apply(started));
                }
            }
            return started;
        } finally {
            lock.unlock();
        }
    }

    /**
     * Reads and checks the policy, and starts nothing.
     *
     * @throws dev.cupo.limit.PolicyException if it has faults
     */
    public WebPolicy readPolicy() {
        return WebPolicy.read(sources().read(), deployment());
    }

    private Deployment deployment() {
        return new Deployment(Hosts.of(context), components, threads, checks, boundForResource != null);
    }

    void reloadIfRunning() {
        Gate started = gate;
        if (started != null) {
            started.reload();
        }
    }

    Declarations declarations() {
        return declarations;
    }

    Lineup lineup() {
        return lineup;
    }

    Orphans orphans() {
        return orphans;
    }

    void ownedByListener() {
        ownedByListener = true;
    }

    /** Where the container ran no initializer, as in Spring Boot, the engine lives as long as the filter. */
    void filterDestroyed() {
        if (!ownedByListener) {
            close();
        }
    }

    void close() {
        lock.lock();
        try {
            for (AutoCloseable part : running) {
                try {
                    part.close();
                } catch (Exception e) {
                    context.log("Cupo could not close " + part, e);
                }
            }
            running.clear();
            context.removeAttribute(Cupo.class.getName());
            RecordLinks.release();
        } finally {
            lock.unlock();
        }
    }
}
