package dev.cupo.examples.documents;

import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The application's own errors, as problem details like Cupo's refusals. */
final class ApiError extends WebApplicationException {
    ApiError(int status, String code, String detail) {
        super(Response.status(status)
                .type("application/problem+json")
                .header("WWW-Authenticate", status == 401 ? "Bearer" : null)
                .entity(Map.of("status", status, "code", code, "detail", detail))
                .build());
    }

    static ApiError notFound() {
        return new ApiError(404, "not_found", "It does not exist, or it is not yours.");
    }

    static <T> T found(@Nullable T value) {
        if (value == null) {
            throw notFound();
        }
        return value;
    }

    static <T> T require(@Nullable T value, String field) {
        if (value == null) {
            throw new ApiError(422, "missing_field", "Expected " + field + ".");
        }
        return value;
    }
}
