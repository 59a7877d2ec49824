package dev.cupo.examples.documents;

import dev.cupo.Facts;
import dev.cupo.http.Admission;
import jakarta.annotation.Priority;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.ext.Provider;

/** Turns away those whom {@link Callers} did not recognise, and those who name another's company. */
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
        boolean staffOnly = resource.getResourceClass() == BackOffice.class;
        if (staffOnly ? !BackOffice.TOKEN.equals(caller.get("bearer")) : caller.get("owner") == null) {
            throw new ApiError(401, "invalid_api_key", "The key is missing or not valid.");
        }
        if (!staffOnly
                && !request.getUriInfo()
                        .getPathParameters()
                        .getFirst("company_id")
                        .equals(caller.get("owner"))) {
            throw ApiError.notFound();
        }
    }
}
