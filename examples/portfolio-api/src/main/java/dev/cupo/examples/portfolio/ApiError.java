package dev.cupo.examples.portfolio;

import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The application's own errors, in the same envelope as Cupo's refusals. */
final class ApiError extends WebApplicationException {
    ApiError(int status, String code, String message) {
        super(Response.status(status)
                .type(MediaType.APPLICATION_JSON_TYPE)
                .header("WWW-Authenticate", status == 401 ? "Bearer" : null)
                .entity(Map.of(
                        "error",
                        Map.of(
                                "type",
                                status == 401 ? "authentication_error" : "invalid_request_error",
                                "code",
                                code,
                                "message",
                                message,
                                "request_id",
                                "req_" + UUID.randomUUID().toString().replace("-", ""))))
                .build());
    }

    static ApiError notFound() {
        return new ApiError(404, "not_found", "No existe, o no está a tu alcance.");
    }

    static <T> T found(@Nullable T value) {
        if (value == null) {
            throw notFound();
        }
        return value;
    }

    static <T> T require(@Nullable T value, String field) {
        if (value == null) {
            throw new ApiError(422, "missing_field", "Falta " + field + ".");
        }
        return value;
    }
}
