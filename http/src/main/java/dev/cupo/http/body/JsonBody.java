package dev.cupo.http.body;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Set;
import java.util.function.Supplier;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonFactoryBuilder;
import tools.jackson.core.json.JsonReadFeature;

/**
 * Reads a body as JSON in every way that the application might: whatever its {@code Content-Type}, decompressed, both
 * as bytes and as text, with the liberties on which lenient parsers agree, and past the first document.
 * What is still malformed is left to the application, unless it could hide what is looked for.
 */
public final class JsonBody {
    private static final int DEEPEST = 200;

    /** The ways in which a document, a comment and the guard against script inclusion begin. */
    private static final String OPENINGS = "{[/#)";

    /** What one lenient parser skips as a comment or a quotation, another reads as a bare word and more members. */
    private static final Set<JsonReadFeature> DISPUTED = Set.of(
            JsonReadFeature.ALLOW_JAVA_COMMENTS,
            JsonReadFeature.ALLOW_YAML_COMMENTS,
            JsonReadFeature.ALLOW_SINGLE_QUOTES);

    private static final JsonFactory JSON = lenientFactory();

    /** Looks for something in one reading of a body. */
    public interface Inspection {
        /** Reads one document, from its first token, at which the parser stands, to its last. */
        void inspect(JsonParser json) throws BodyException;

        /** Whether a parser that gets past a fault at this offset could find what is looked for. */
        boolean mayHide(String text, int offset);
    }

    private enum Outcome {
        WELL_FORMED,
        HARMLESS,
        DOUBTFUL
    }

    private JsonBody() {}

    private static JsonFactory lenientFactory() {
        JsonFactoryBuilder builder = JsonFactory.builder()
                .streamReadConstraints(
                        StreamReadConstraints.builder().maxNestingDepth(DEEPEST).build());
        for (JsonReadFeature liberty : JsonReadFeature.values()) {
            if (liberty.name().startsWith("ALLOW_") && !DISPUTED.contains(liberty)) {
                builder.enable(liberty);
            }
        }
        return builder.build();
    }

    /** Makes a fresh inspection of each reading. */
    public static void inspect(RequestBody body, Supplier<Inspection> inspections) throws BodyException {
        byte[] bytes = body.decoded();
        Charset charset = body.type().charset(UTF_8);
        Outcome asBytes = read(
                () -> JSON.createParser(ObjectReadContext.empty(), bytes),
                () -> new String(bytes, ISO_8859_1),
                inspections.get());
        if (asBytes == Outcome.WELL_FORMED && charset.equals(UTF_8)) {
            return;
        }
        Outcome asText = read(new String(bytes, charset), inspections.get());
        if (asBytes != Outcome.WELL_FORMED && !charset.equals(UTF_8)) {
            // An application that ignores the declared charset reads on past bytes that are no UTF-8.
            read(new String(bytes, UTF_8), inspections.get());
        }
        boolean understood = asBytes == Outcome.WELL_FORMED || asText == Outcome.WELL_FORMED;
        if (!understood && (asBytes == Outcome.DOUBTFUL || asText == Outcome.DOUBTFUL)) {
            throw BodyException.unreadable();
        }
    }

    private static Outcome read(String text, Inspection inspection) throws BodyException {
        return read(() -> JSON.createParser(ObjectReadContext.empty(), text), () -> text, inspection);
    }

    private static Outcome read(Supplier<JsonParser> parser, Supplier<String> text, Inspection inspection)
            throws BodyException {
        try (JsonParser json = parser.get()) {
            while (json.nextToken() != null) {
                inspection.inspect(json);
            }
            return Outcome.WELL_FORMED;
        } catch (StreamConstraintsException | NumberFormatException pastABound) {
            throw BodyException.unreadable();
        } catch (JacksonException e) {
            String malformed = text.get();
            return looksLikeJson(malformed) && inspection.mayHide(malformed, offset(e.getLocation(), malformed))
                    ? Outcome.DOUBTFUL
                    : Outcome.HARMLESS;
        }
    }

    private static int offset(TokenStreamLocation fault, String text) {
        long offset = fault == null ? 0 : Math.max(fault.getByteOffset(), fault.getCharOffset());
        return (int) Math.max(0, Math.min(offset, text.length()));
    }

    private static boolean looksLikeJson(String text) {
        return text.chars().filter(c -> c > ' ' && c <= '~').limit(1).anyMatch(c -> OPENINGS.indexOf(c) >= 0);
    }
}
