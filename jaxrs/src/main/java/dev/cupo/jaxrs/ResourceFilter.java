package dev.cupo.jaxrs;

import dev.cupo.http.Identity;
import dev.cupo.http.body.Entity;
import dev.cupo.servlet.Bridge;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Application;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.SecurityContext;
import jakarta.ws.rs.core.UriInfo;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.security.Principal;
import org.jspecify.annotations.Nullable;

/**
 * Applies the annotations, and the limits that waited to know the caller. It is global, because some runtimes bind no
 * filter to a sub-resource that they learn of late. Public for the runtime, which creates it.
 */
public final class ResourceFilter implements ContainerRequestFilter {
    @Context
    @SuppressWarnings("NullAway.Init")
    private HttpServletRequest servletRequest;

    @Context
    @SuppressWarnings("NullAway.Init")
    private ResourceInfo resource;

    @Context
    @SuppressWarnings("NullAway.Init")
    private Application application;

    private volatile @Nullable ResourceLimits limits;

    @Override
    public void filter(ContainerRequestContext request) {
        ResourceLimits known = limits;
        if (known == null) {
            known = new ResourceLimits(servletRequest, application);
            limits = known;
        }
        UriInfo uri = request.getUriInfo();
        // Each call of an injected proxy costs more than a decision, and on Jersey there is a way round it.
        ResourceInfo matched = uri instanceof ResourceInfo direct ? direct : resource;
        ResourceLimits.Applied applied = known.of(matched.getResourceClass(), matched.getResourceMethod(), uri);
        Bridge.identify(
                        request::getProperty,
                        new Caller(request),
                        new RequestEntity(request),
                        applied.limits(),
                        applied.idempotency())
                .ifPresent(reply -> request.abortWith(RefusalMapper.response(reply)));
    }

    /** The body as the application's filters have left it. */
    private record RequestEntity(ContainerRequestContext request) implements Entity {
        @Override
        public @Nullable InputStream open() {
            return request.getEntityStream();
        }

        @Override
        public void restore(byte[] bytes) {
            request.setEntityStream(new ByteArrayInputStream(bytes));
        }
    }

    private record Caller(ContainerRequestContext request) implements Identity {
        @Override
        public @Nullable String principal() {
            SecurityContext security = request.getSecurityContext();
            Principal principal = security == null ? null : security.getUserPrincipal();
            return principal == null ? null : principal.getName();
        }

        @Override
        public boolean hasRole(String role) {
            SecurityContext security = request.getSecurityContext();
            return security != null && security.isUserInRole(role);
        }

        @Override
        public @Nullable String pathVariable(String name) {
            return request.getUriInfo().getPathParameters().getFirst(name);
        }
    }
}
