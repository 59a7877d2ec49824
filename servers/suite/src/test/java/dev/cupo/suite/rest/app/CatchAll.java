package dev.cupo.suite.rest.app;

import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;

/** Stands for an application's broad exception mapper, which must not swallow a refusal. */
@Provider
public class CatchAll implements ExceptionMapper<RuntimeException> {
    @Override
    public Response toResponse(RuntimeException exception) {
        if (exception instanceof WebApplicationException answer) {
            return answer.getResponse();
        }
        return Response.status(502)
                .entity("mapped " + exception)
                .type("text/plain")
                .build();
    }
}
