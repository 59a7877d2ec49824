package dev.cupo.examples.registry;

import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import tools.jackson.core.JacksonException;

/** Answers a body that cannot be read. */
@Provider
public class UnreadableJson implements ExceptionMapper<JacksonException> {
    @Override
    public Response toResponse(JacksonException failure) {
        return new ApiError(400, "invalid_json", "The body is not the JSON that was expected.").getResponse();
    }
}
