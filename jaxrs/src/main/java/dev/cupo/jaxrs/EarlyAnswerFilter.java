package dev.cupo.jaxrs;

import dev.cupo.servlet.Bridge;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;
import java.util.ArrayList;

/**
 * Counts a request that is answered before it reaches a resource in the limits that waited for it. Public for the
 * runtime, which creates it.
 */
public final class EarlyAnswerFilter implements ContainerResponseFilter {
    @Override
    public void filter(ContainerRequestContext request, ContainerResponseContext response) {
        Bridge.conclude(request::getProperty).ifPresent(reply -> {
            response.setStatus(reply.status());
            response.setEntity(reply.body());
            response.getHeaders().remove("Content-Length");
            reply.headers().forEach((name, lines) -> response.getHeaders().put(name, new ArrayList<>(lines)));
        });
    }
}
