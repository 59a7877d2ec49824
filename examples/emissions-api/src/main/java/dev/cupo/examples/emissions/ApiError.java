package dev.cupo.examples.emissions;

import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The application's own errors, in the same shape as Cupo's refusals. */
final class ApiError extends WebApplicationException {
    /** Public for the JSON writer. */
    public record Body(
            String codigo, String mensaje, @Nullable String campo, List<String> detalles, UUID requestId) {}

    ApiError(int status, String code, String message) {
        this(status, code, message, null);
    }

    ApiError(int status, String code, String message, @Nullable String field) {
        super(Response.status(status)
                .type(MediaType.APPLICATION_JSON_TYPE)
                .header("WWW-Authenticate", status == 401 ? "Bearer" : null)
                .entity(Map.of("error", new Body(code, message, field, List.of(), UUID.randomUUID())))
                .build());
    }

    static ApiError invalid(String field, String message) {
        return new ApiError(422, "DATO_INVALIDO", message, field);
    }

    static ApiError notFound() {
        return new ApiError(404, "NO_ENCONTRADO", "No existe lo que buscas.");
    }
}
