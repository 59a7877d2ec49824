package dev.cupo.admin.api;

import dev.cupo.admin.reply.Problem;
import dev.cupo.policy.Values;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;

/** A request's body: a JSON object of plain members, and of facts under {@code facts}. */
final class Form {
    private static final int LARGEST = 16 << 10;
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private final Map<String, String> members = new HashMap<>();
    private final Map<String, String> facts = new HashMap<>();

    private Form() {}

    static Form read(HttpServletRequest request, List<String> known) {
        // No other site can send this type without the server's consent, which it never gives.
        String type = Objects.requireNonNullElse(request.getContentType(), "");
        if (!type.split(";", 2)[0].strip().equalsIgnoreCase("application/json")) {
            throw new Problem(415, "Send the body as application/json.");
        }
        try {
            byte[] body = request.getInputStream().readNBytes(LARGEST + 1);
            if (body.length > LARGEST) {
                throw new Problem(413, "The body is larger than " + (LARGEST >> 10) + " KB.");
            }
            try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), body)) {
                return read(json, known);
            }
        } catch (JacksonException e) {
            throw new Problem(400, "The body is not JSON: " + e.getOriginalMessage());
        } catch (IOException e) {
            throw new Problem(400, "The body could not be read: " + e.getMessage());
        }
    }

    private static Form read(JsonParser json, List<String> known) {
        Form form = new Form();
        Values.require(json.nextToken() == JsonToken.START_OBJECT, "The body must be a JSON object.");
        for (String name = json.nextName(); name != null; name = json.nextName()) {
            Values.require(
                    known.contains(name),
                    "There is no member " + name + ". Expected " + String.join(", ", known) + ".");
            if (name.equals("facts")) {
                Values.require(json.nextToken() == JsonToken.START_OBJECT, "facts: Expected an object.");
                for (String fact = json.nextName(); fact != null; fact = json.nextName()) {
                    readPlain(json, fact, form.facts);
                }
            } else {
                readPlain(json, name, form.members);
            }
        }
        Values.require(json.nextToken() == null, "The body has more than one JSON value.");
        return form;
    }

    private static void readPlain(JsonParser json, String name, Map<String, String> into) {
        JsonToken token = json.nextToken();
        Values.require(token.isScalarValue(), name + ": Expected a string or a number.");
        if (token != JsonToken.VALUE_NULL && !json.getString().isBlank()) {
            into.put(name, json.getString());
        }
    }

    Map<String, String> facts() {
        return facts;
    }

    Optional<String> optional(String name) {
        return Optional.ofNullable(members.get(name));
    }

    String required(String name) {
        return optional(name).orElseThrow(() -> new IllegalArgumentException(name + ": It is missing."));
    }

    /** Parses a value, and names it in the error. */
    static <T> T parse(String name, String text, Function<String, T> parser) {
        try {
            return parser.apply(text.strip());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(name + ": " + e.getMessage(), e);
        }
    }
}
