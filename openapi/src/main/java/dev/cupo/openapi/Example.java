package dev.cupo.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.errors.Body;
import dev.cupo.errors.ErrorBodies;
import dev.cupo.errors.Refusal;
import org.jspecify.annotations.Nullable;

/** A refusal's body, as a document shows it. */
record Example(String mediaType, Object value) {

    /** Null for a style of the application's own. */
    static @Nullable Example of(Refusal refusal, ErrorBodies bodies) {
        return bodies.sample(refusal).map(Example::of).orElse(null);
    }

    private static Example of(Body body) {
        String mediaType = body.contentType().replaceFirst(";.*", "");
        String text = new String(body.bytes(), UTF_8);
        return new Example(mediaType, mediaType.endsWith("json") ? JsonTree.parse(text) : text);
    }
}
