package dev.cupo.examples.emissions;

import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import tools.jackson.core.JacksonException;

/** Answers a body that cannot be read. */
@Provider
public class UnreadableJson implements ExceptionMapper<JacksonException> {
    @Override
    public Response toResponse(JacksonException failure) {
        return new ApiError(400, "JSON_INVALIDO", "El cuerpo no es el JSON que se esperaba.").getResponse();
    }
}
