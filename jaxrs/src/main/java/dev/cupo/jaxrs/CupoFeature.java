package dev.cupo.jaxrs;

import jakarta.ws.rs.ConstrainedTo;
import jakarta.ws.rs.RuntimeType;
import jakarta.ws.rs.core.Feature;
import jakarta.ws.rs.core.FeatureContext;
import jakarta.ws.rs.ext.Provider;

/** Cupo's providers. Runtimes find this by themselves; register it only where their service loading is off. */
@Provider
@ConstrainedTo(RuntimeType.SERVER)
public final class CupoFeature implements Feature {
    /** Later than any filter of the application's, which may authenticate. Runtimes may negate it, so it is no extreme. */
    private static final int LAST = 1_000_000;

    /** Static, because a feature has no portable way to its servlet context. */
    private static volatile boolean registered;

    static boolean isRegistered() {
        return registered;
    }

    private static void markRegistered() {
        registered = true;
    }

    @Override
    public boolean configure(FeatureContext context) {
        if (context.getConfiguration().getRuntimeType() != RuntimeType.SERVER) {
            return false;
        }
        if (!context.getConfiguration().isRegistered(ResourceFilter.class)) {
            context.register(ResourceFilter.class, LAST);
            context.register(EarlyAnswerFilter.class, LAST);
            context.register(RefusalMapper.class);
            AdmissionInjection.register(context);
            markRegistered();
        }
        return true;
    }
}
