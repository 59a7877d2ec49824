package dev.cupo.suite.rest.app;

import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.SecurityContext;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.security.Principal;

/** Believes {@code X-User}. It has no {@code @Priority}, as applications' filters seldom do. */
@Provider
public class Authentication implements ContainerRequestFilter {

    @Override
    public void filter(ContainerRequestContext request) throws IOException {
        if (request.getHeaderString("X-Unreadable") != null) {
            throw new IOException("Thrown on purpose");
        }
        String user = request.getHeaderString("X-User");
        if (request.getHeaderString("X-Revoked") != null) {
            request.abortWith(
                    Response.status(401).entity("revoked").type("text/plain").build());
        } else if (user != null) {
            request.setSecurityContext(new User(user));
        }
    }

    private record User(String name) implements SecurityContext {
        @Override
        public Principal getUserPrincipal() {
            return () -> name;
        }

        @Override
        public boolean isUserInRole(String role) {
            return name.startsWith(role);
        }

        @Override
        public boolean isSecure() {
            return false;
        }

        @Override
        public String getAuthenticationScheme() {
            return "X-User";
        }
    }
}
