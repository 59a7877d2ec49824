package dev.cupo.http.mcp;

import dev.cupo.http.body.BodyException;
import dev.cupo.http.body.JsonBody;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Finds the tool call in one reading of a body. It must be the only message, and name nothing twice. */
final class CallSearch implements JsonBody.Inspection {
    /** Beyond this, a number is not written out in full. */
    private static final int LARGEST_EXPONENT = 40;

    private final Consumer<ToolCall> found;
    private final Map<String, String> arguments = new HashMap<>();
    private int messages;
    private boolean batch;
    private boolean repeats;
    private boolean isCall;
    private @Nullable Object id;
    private @Nullable String tool;

    CallSearch(Consumer<ToolCall> found) {
        this.found = found;
    }

    @Override
    public void inspect(JsonParser json) throws BodyException {
        if (json.hasToken(JsonToken.START_ARRAY)) {
            batch = true;
            while (json.nextToken() != JsonToken.END_ARRAY) {
                message(json);
            }
        } else {
            message(json);
        }
        if (isCall && (batch || repeats || messages > 1)) {
            throw BodyException.unreadable();
        }
        if (isCall && tool != null) {
            found.accept(new ToolCall(id, tool, Map.copyOf(arguments)));
        }
    }

    private void message(JsonParser json) {
        messages++;
        members(json, member -> {
            switch (member) {
                case "method" -> isCall |= "tools/call".equals(scalar(json));
                case "id" -> id = json.currentToken().isNumeric() ? json.getNumberValue() : scalar(json);
                case "params" -> members(json, parameter -> parameter(parameter, json));
                default -> {}
            }
        });
    }

    private void parameter(String name, JsonParser json) {
        if (name.equals("name")) {
            tool = scalar(json);
        } else if (name.equals("arguments")) {
            members(json, argument -> arguments.compute(argument, (key, earlier) -> scalar(json)));
        }
    }

    /** Offers each member of an object, with the parser at its value, and skips what is left unread. */
    private void members(JsonParser json, Consumer<String> reader) {
        if (!json.hasToken(JsonToken.START_OBJECT)) {
            json.skipChildren();
            return;
        }
        Set<String> seen = new HashSet<>();
        for (String name = json.nextName(); name != null; name = json.nextName()) {
            repeats |= !seen.add(name);
            json.nextToken();
            reader.accept(name);
            json.skipChildren();
        }
    }

    private static @Nullable String scalar(JsonParser json) {
        JsonToken token = json.currentToken();
        if (token.isStructStart() || token == JsonToken.VALUE_NULL) {
            return null;
        }
        return token.isNumeric() && !json.isNaN() ? number(json) : json.getString();
    }

    private static String number(JsonParser json) {
        try {
            return plain(json.getDecimalValue());
        } catch (NumberFormatException exponentTooLarge) {
            return json.getString();
        }
    }

    /** One spelling for 7, 7.0 and 0.7e1, which would otherwise each have a counter. */
    private static String plain(BigDecimal number) {
        return Math.abs((long) number.scale()) - number.precision() > LARGEST_EXPONENT
                ? number.toString()
                : number.stripTrailingZeros().toPlainString();
    }

    @Override
    public boolean mayHide(String text, int offset) {
        return text.replace("\0", "").contains("call") || text.indexOf('\\') >= 0;
    }
}
