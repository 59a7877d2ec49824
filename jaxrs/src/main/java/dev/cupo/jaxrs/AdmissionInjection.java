package dev.cupo.jaxrs;

import dev.cupo.http.Admission;
import dev.cupo.servlet.ServletCupo;
import jakarta.inject.Inject;
import jakarta.servlet.ServletRequest;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.PreMatching;
import jakarta.ws.rs.core.FeatureContext;
import java.lang.System.Logger.Level;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Objects;
import org.apache.cxf.jaxrs.ext.ContextProvider;
import org.apache.cxf.message.Message;
import org.glassfish.hk2.api.Factory;
import org.glassfish.hk2.utilities.binding.AbstractBinder;
import org.glassfish.jersey.process.internal.RequestScoped;

/**
 * Makes {@code @Context Admission} work. The specification has no way to add a context type, so each runtime has a
 * class here, which is loaded only on that runtime. They are public for the runtimes, which create them.
 */
public final class AdmissionInjection {
    private static final String ATTRIBUTE = Admission.class.getName();

    private AdmissionInjection() {}

    static void register(FeatureContext context) {
        String runtime = context.getClass().getName();
        try {
            if (runtime.contains(".jersey.")) {
                context.register(JerseyBinder.create());
            } else if (runtime.contains(".resteasy.")) {
                context.register(new Resteasy(context.getClass().getClassLoader()), 0);
            } else if (runtime.contains(".cxf.")) {
                context.register(Cxf.class);
            }
        } catch (NoClassDefFoundError | ReflectiveOperationException e) {
            System.getLogger("dev.cupo")
                    .log(
                            Level.INFO,
                            "This runtime hides " + e.getMessage()
                                    + ", so inject Admission with CDI, not with @Context");
        }
    }

    private static Admission admission(ContainerRequestContext request) {
        return (Admission) request.getProperty(ATTRIBUTE);
    }

    private static final class JerseyBinder extends AbstractBinder {
        /** Returns Object, so that verifying the caller loads no class of Jersey's. */
        static Object create() {
            return new JerseyBinder();
        }

        @Override
        protected void configure() {
            bindFactory(Jersey.class)
                    .to(Admission.class)
                    .proxy(true)
                    .proxyForSameScope(false)
                    .in(RequestScoped.class);
        }
    }

    /** For Jersey. */
    public static final class Jersey implements Factory<Admission> {
        private final ContainerRequestContext request;

        @Inject
        public Jersey(ContainerRequestContext request) {
            this.request = request;
        }

        @Override
        public Admission provide() {
            return admission(request);
        }

        @Override
        public void dispose(Admission admission) {}
    }

    /** For RESTEasy, which is reached through its own class loader: Open Liberty hides it from the application's. */
    @PreMatching
    public static final class Resteasy implements ContainerRequestFilter {
        private final MethodHandle pushContext;

        Resteasy(ClassLoader runtime) throws ReflectiveOperationException {
            pushContext = MethodHandles.publicLookup()
                    .findStatic(
                            runtime.loadClass("org.jboss.resteasy.core.ResteasyContext"),
                            "pushContext",
                            MethodType.methodType(void.class, Class.class, Object.class));
        }

        @Override
        public void filter(ContainerRequestContext request) {
            try {
                pushContext.invoke(Admission.class, admission(request));
            } catch (Throwable e) {
                throw new IllegalStateException("RESTEasy did not take the request's Admission", e);
            }
        }
    }

    /** For CXF. */
    public static final class Cxf implements ContextProvider<Admission> {
        @Override
        public Admission createContext(Message message) {
            return ServletCupo.admission((ServletRequest) Objects.requireNonNull(message.get("HTTP.REQUEST")));
        }
    }
}
