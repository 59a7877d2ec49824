package dev.cupo.examples.documents;

import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import tools.jackson.core.JacksonException;

/** Answers a body that cannot be read, or whose record rejects it. */
@Provider
public class UnreadableJson implements ExceptionMapper<JacksonException> {
    @Override
    public Response toResponse(JacksonException failure) {
        return failure.getCause() instanceof ApiError rejection
                ? rejection.getResponse()
                : new ApiError(400, "invalid_json", "The body is not the JSON that this route takes.").getResponse();
    }
}
