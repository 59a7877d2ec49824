package dev.cupo.examples.emissions;

import dev.cupo.http.Admission;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.PreMatching;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.ext.Provider;

/** Turns away what {@link Tokens} did not accept, before a path or a media type is judged. */
@Provider
@PreMatching
public class Authentication implements ContainerRequestFilter {
    private final Admission admission;

    public Authentication(@Context Admission admission) {
        this.admission = admission;
    }

    @Override
    public void filter(ContainerRequestContext request) {
        if (PublicRoutes.includes(request.getUriInfo())) {
            return;
        }
        switch (String.valueOf(admission.facts().get("credential"))) {
            case "valid" -> {}
            case "in-url" -> throw new ApiError(400, "TOKEN_EN_URL", "Envía el token en la cabecera Authorization.");
            case "missing" -> throw new ApiError(401, "TOKEN_REQUERIDO", "Falta la cabecera Authorization.");
            default -> throw new ApiError(401, "TOKEN_INVALIDO", "El token no es válido o fue revocado.");
        }
    }
}
