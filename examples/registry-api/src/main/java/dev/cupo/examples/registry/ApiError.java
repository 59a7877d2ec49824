package dev.cupo.examples.registry;

import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The application's own errors, in the same shape as Cupo's refusals. */
final class ApiError extends WebApplicationException {

    ApiError(int status, String code, String message) {
        this(Response.status(status).header("WWW-Authenticate", status == 401 ? "Bearer" : null), code, message);
    }

    private ApiError(Response.ResponseBuilder response, String code, String message) {
        super(response.type(MediaType.APPLICATION_JSON_TYPE)
                .entity(Map.of("error", code, "message", message))
                .build());
    }

    static ApiError timeout() {
        return new ApiError(408, "timeout", "The court did not answer in time.");
    }

    static ApiError gatewayTimeout(Duration wait) {
        long seconds = wait.plusSeconds(1).minusNanos(1).toSeconds();
        return new ApiError(
                Response.status(504).header("Retry-After", seconds),
                "timeout",
                "The court has not delivered the document yet.");
    }

    static <T> T require(@Nullable T value, String name) {
        if (value == null) {
            throw new ApiError(422, "invalid_request", name + " is required.");
        }
        return value;
    }

    static <T> T found(@Nullable T value) {
        if (value == null) {
            throw new ApiError(404, "not_found", "There is no such record.");
        }
        return value;
    }
}
