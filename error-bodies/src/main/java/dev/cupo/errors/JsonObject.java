package dev.cupo.errors;

import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** A JSON object under construction, whose members keep their order. For adapters. */
public final class JsonObject {
    private static final JsonFactory JSON = new JsonFactory();

    private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

    public JsonObject with(String name, @Nullable Object value) {
        members.put(name, value);
        return this;
    }

    public JsonObject withOptional(String name, @Nullable Object value) {
        return value == null ? this : with(name, value);
    }

    /** Adds the members that this object lacks, and does the same within the objects that both have. */
    JsonObject withMissing(Map<?, ?> extra) {
        extra.forEach((key, value) -> {
            String name = String.valueOf(key);
            if (!members.containsKey(name)) {
                members.put(name, value);
            } else if (members.get(name) instanceof JsonObject ours && value instanceof Map<?, ?> theirs) {
                ours.withMissing(theirs);
            }
        });
        return this;
    }

    boolean isEmpty() {
        return members.isEmpty();
    }

    public String toJson() {
        StringWriter text = new StringWriter(320);
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            write(members, json);
        }
        return text.toString();
    }

    private static void write(@Nullable Object value, JsonGenerator json) {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof String text) {
            json.writeString(text);
        } else if (value instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else if (value instanceof Number number) {
            json.writeNumber(number.toString());
        } else if (value instanceof JsonObject object) {
            write(object.members, json);
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            map.forEach((name, member) -> write(member, json.writeName(String.valueOf(name))));
            json.writeEndObject();
        } else if (value instanceof List<?> list) {
            json.writeStartArray();
            list.forEach(item -> write(item, json));
            json.writeEndArray();
        } else {
            json.writeString(value.toString());
        }
    }
}
