package dev.cupo.errors;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.errors.Refusal.Retry;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;

/** The body styles that {@code cupo.errors} knows by name. */
public enum StandardStyle implements BodyStyle {
    /** Problem details, as in RFC 9457. */
    PROBLEM,
    /** An {@code error} object whose members have Spanish names. */
    SPANISH,
    /** An {@code error} object with a type, a code and a request id. */
    ENVELOPE,
    /** The code, the message and the wait, side by side. */
    FLAT,
    /** A small page, for applications that people browse. */
    HTML;

    private static final String JSON = "application/json";
    private static final String QUOTA_EXCEEDED = "https://iana.org/assignments/http-problem-types#quota-exceeded";

    @Override
    public Body render(Explanation explanation) {
        return switch (this) {
            case PROBLEM -> json("application/problem+json", problem(explanation), explanation);
            case SPANISH -> json(JSON, spanish(explanation), explanation);
            case ENVELOPE -> json(JSON, envelope(explanation), explanation);
            case FLAT -> json(JSON, flat(explanation), explanation);
            case HTML -> body("text/html;charset=UTF-8", HtmlPage.of(explanation), explanation);
        };
    }

    private static JsonObject problem(Explanation explanation) {
        Refusal refusal = explanation.refusal();
        Retry retry = refusal.retry();
        String defaultType = refusal.cause().isSpentQuota() ? QUOTA_EXCEEDED : "about:blank";
        return new JsonObject()
                .with("type", Objects.requireNonNullElse(refusal.type(), defaultType))
                .with("title", explanation.title())
                .with("status", refusal.status())
                .with("detail", explanation.message())
                .with("code", explanation.code())
                .with("limit", refusal.label())
                .withOptional("field", refusal.field())
                .withOptional("retry_after", retry == null ? null : retry.seconds())
                .withOptional("violated-policies", refusal.violated().isEmpty() ? null : refusal.violated());
    }

    private static JsonObject spanish(Explanation explanation) {
        JsonObject error = new JsonObject()
                .with("codigo", explanation.code())
                .with("mensaje", explanation.message())
                .with("campo", explanation.refusal().field())
                .with("detalles", List.of())
                .with("requestId", explanation.requestId());
        return new JsonObject().with("error", error);
    }

    private static JsonObject envelope(Explanation explanation) {
        Refusal refusal = explanation.refusal();
        Retry retry = refusal.retry();
        JsonObject details = new JsonObject()
                .withOptional("retry_at", retry == null ? null : roundedUp(retry))
                .withOptional("field", refusal.field());
        JsonObject error = new JsonObject()
                .with("type", Objects.requireNonNullElse(refusal.type(), DefaultCodes.envelopeType(refusal.cause())))
                .with("code", explanation.code())
                .with("message", explanation.message())
                .with("request_id", explanation.requestId())
                .withOptional("details", details.isEmpty() ? null : details);
        return new JsonObject().with("error", error);
    }

    private static JsonObject flat(Explanation explanation) {
        Retry retry = explanation.refusal().retry();
        return new JsonObject()
                .with("error", explanation.code())
                .with("message", explanation.message())
                .withOptional("retry_after", retry == null ? null : retry.seconds());
    }

    private static String roundedUp(Retry retry) {
        return retry.at().plusNanos(999_999_999).truncatedTo(ChronoUnit.SECONDS).toString();
    }

    private static Body json(String contentType, JsonObject object, Explanation explanation) {
        return body(contentType, object.withMissing(explanation.members()).toJson(), explanation);
    }

    private static Body body(String contentType, String text, Explanation explanation) {
        return new Body(contentType, text.getBytes(UTF_8), explanation.language());
    }
}
