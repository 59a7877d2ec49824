package dev.cupo.jakartaee;

import dev.cupo.Cupo;
import dev.cupo.Limiter;
import dev.cupo.http.Admission;
import dev.cupo.http.Gate;
import dev.cupo.jaxrs.Catalog;
import dev.cupo.servlet.Installation;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.ContextNotActiveException;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.inject.Inject;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletRequest;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Where CDI, which starts first, meets the servlet context, which has the engine. */
@ApplicationScoped
@SuppressWarnings("NullAway.Init")
class WebApplication {
    private record Site(Class<?> type, Method method) {}

    private final Map<Site, LimitedMethod> methods = new ConcurrentHashMap<>();

    @Inject
    @Any
    private Instance<Object> beans;

    @Inject
    private Event<CupoEvent> events;

    @Inject
    private CupoExtension extension;

    @Inject
    private HttpServletRequest request;

    private volatile @Nullable ServletContext context;

    public void attach(ServletContext starting) {
        ServletContext earlier = context;
        if (earlier != null && !earlier.getContextPath().equals(starting.getContextPath())) {
            throw new IllegalStateException(earlier.getContextPath() + " and " + starting.getContextPath()
                    + " share cupo-jakarta-ee, but each has its own policy. Put Cupo's jars in each WEB-INF/lib.");
        }
        context = starting;
        Installation installation = Installation.of(starting);
        installation.components(otherwise -> new BeanComponents(beans, new EventRelay(events), otherwise));
        installation.check(extension::check);
    }

    private ServletContext context() {
        ServletContext started = context;
        if (started == null) {
            throw new IllegalStateException("Cupo starts with the web application, which is after @Startup beans."
                    + " In those, inject a Provider of Cupo or of a Limiter, and use it later.");
        }
        return started;
    }

    public Gate gate() {
        return Installation.of(context()).gate();
    }

    @Produces
    public Cupo cupo() {
        return gate().cupo();
    }

    @Produces
    @Limits({})
    public Limiter limiter(InjectionPoint point) {
        return cupo().limiter(CupoExtension.limitsOf(point).toArray(String[]::new));
    }

    /** The account of the request that this thread serves, if it serves one that has passed the filter. */
    public @Nullable Admission admission() {
        try {
            return (Admission) request.getAttribute(Admission.class.getName());
        } catch (ContextNotActiveException | IllegalStateException noRequest) {
            // CDI has no way to ask: the request scope is active in timers and asynchronous EJBs too.
            return null;
        }
    }

    public LimitedMethod describe(Class<?> type, Method method) {
        return methods.computeIfAbsent(new Site(type, method), absent -> {
            List<String> limits = Catalog.of(context()).limitsOf(type, method).names();
            return LimitedMethod.of(new Declarations(type, method), limits);
        });
    }
}
