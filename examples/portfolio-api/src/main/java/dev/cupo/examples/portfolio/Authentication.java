package dev.cupo.examples.portfolio;

import dev.cupo.Facts;
import dev.cupo.http.Admission;
import jakarta.annotation.Priority;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.ext.Provider;

/** Turns away those whom {@link Callers} did not recognise, so that a key is verified once. */
@Provider
@Priority(Priorities.AUTHENTICATION)
public class Authentication implements ContainerRequestFilter {
    private final Admission admission;
    private final ResourceInfo resource;

    public Authentication(@Context Admission admission, @Context ResourceInfo resource) {
        this.admission = admission;
        this.resource = resource;
    }

    @Override
    public void filter(ContainerRequestContext request) {
        Facts caller = admission.facts();
        boolean known = resource.getResourceClass() == BackOffice.class
                ? BackOffice.TOKEN.equals(caller.get("bearer"))
                : caller.get("key") != null;
        if (!known) {
            throw new ApiError(401, "invalid_api_key", "La clave falta, ha caducado o no es válida.");
        }
        if (resource.getResourceClass() != BackOffice.class
                && request.getUriInfo().getPathParameters().containsKey("nif")) {
            ApiError.found(caller.get("nif"));
        }
    }
}
