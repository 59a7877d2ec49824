package dev.cupo.errors;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

final class Samples {
    static final Instant RETRY_AT = Instant.parse("2027-03-01T10:00:17.200Z");

    private static final JsonMapper STRICT = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private Samples() {}

    static Refusal.Builder twentyPerMinute() {
        return Refusal.builder(Cause.RATE, "writes").quota(20).period(1, ChronoUnit.MINUTES);
    }

    static Refusal.Builder retryIn18Seconds() {
        return twentyPerMinute().retryAfter(18, RETRY_AT);
    }

    static Body render(BodyStyle style, String language, Refusal.Builder refusal) {
        return new ErrorBodies(style, language, null).render(refusal.build(), null, "id-1", fact -> null);
    }

    static String text(Body body) {
        return new String(body.bytes(), UTF_8);
    }

    static JsonNode json(Body body) {
        return STRICT.readTree(body.bytes());
    }

    static JsonNode json(String text) {
        return STRICT.readTree(text);
    }
}
