package dev.cupo.http.mcp;

import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamContext;
import tools.jackson.core.async.ByteArrayFeeder;
import tools.jackson.core.json.JsonFactory;

/** Follows one JSON-RPC message as it is written, to learn how a tool call went. */
final class ResultScanner {
    /** The status of a message that answers no call, or is not yet whole. */
    static final int NONE = 0;

    static final int SUCCESS = 200;

    private static final int PROTOCOL_ERROR = 400;
    private static final int TOOL_ERROR = 422;
    private static final int SERVER_ERROR = 500;
    private static final String INTERNAL_ERROR_CODE = "-32603";
    private static final JsonFactory JSON = new JsonFactory();

    private final JsonParser json = JSON.createNonBlockingByteArrayParser(ObjectReadContext.empty());
    private int status = NONE;
    private boolean over;

    /** Reads on, and returns the HTTP status that the message stands for if it is a response and ends here. */
    int feed(byte[] bytes, int from, int to) {
        if (over) {
            return NONE;
        }
        try {
            ((ByteArrayFeeder) json.nonBlockingInputFeeder()).feedInput(bytes, from, to);
            for (JsonToken token = json.nextToken(); token != JsonToken.NOT_AVAILABLE; token = json.nextToken()) {
                if (json.streamReadContext().inRoot()) {
                    over = true;
                    return status;
                }
                note(token, json.streamReadContext());
            }
        } catch (JacksonException notJson) {
            over = true;
        }
        return NONE;
    }

    private void note(JsonToken token, TokenStreamContext place) {
        if (place.getNestingDepth() != 2) {
            return;
        }
        String member = place.getParent().currentName();
        if ("result".equals(member)) {
            boolean isError = token == JsonToken.VALUE_TRUE && "isError".equals(place.currentName());
            status = Math.max(status, isError ? TOOL_ERROR : SUCCESS);
        } else if ("error".equals(member)) {
            boolean isInternal = token == JsonToken.VALUE_NUMBER_INT && INTERNAL_ERROR_CODE.equals(json.getString());
            status = Math.max(status, isInternal ? SERVER_ERROR : PROTOCOL_ERROR);
        }
    }
}
