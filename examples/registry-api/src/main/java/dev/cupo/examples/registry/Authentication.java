package dev.cupo.examples.registry;

import dev.cupo.http.Admission;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.PreMatching;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.ext.Provider;

/** Turns away those whom {@link Callers} did not recognise. */
@Provider
@PreMatching
public class Authentication implements ContainerRequestFilter {
    private final Admission admission;

    public Authentication(@Context Admission admission) {
        this.admission = admission;
    }

    @Override
    public void filter(ContainerRequestContext request) {
        if (admission.facts().get("account") == null) {
            throw new ApiError(401, "unauthorized", "Send a valid X-Api-Key or bearer token.");
        }
    }
}
