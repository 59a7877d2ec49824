package dev.cupo.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Finds the code in the body of an error, in any of Cupo's styles. */
final class ErrorCodes {
    /** How much of a body is searched. */
    static final int MAX_BYTES = 64 * 1024;

    /** Where problem, envelope, spanish and flat keep it. Of several, the first is taken. */
    private static final List<String> POINTERS = List.of("/code", "/error/code", "/error/codigo", "/error");

    private static final Pattern META = Pattern.compile("<meta name=\"error-code\" content=\"([^\"]*)\"");
    private static final JsonFactory JSON = new JsonFactory();

    private ErrorCodes() {}

    /** The code, or null if the start of the body has none. */
    static @Nullable String find(byte[] start, Headers response) {
        byte[] body = "gzip".equalsIgnoreCase(response.get("Content-Encoding")) ? inflated(start) : start;
        String type = response.get("Content-Type");
        return type != null && type.startsWith("text/html") ? inHtml(body) : inJson(body);
    }

    private static byte[] inflated(byte[] compressed) {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(compressed))) {
            return in.readNBytes(MAX_BYTES);
        } catch (IOException e) {
            return compressed; // The HTTP library has decoded it already.
        }
    }

    private static @Nullable String inJson(byte[] body) {
        String code = null;
        int rank = POINTERS.size();
        try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), body)) {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token == JsonToken.VALUE_STRING && json.streamReadContext().getNestingDepth() <= 2) {
                    int found = POINTERS.indexOf(
                            json.streamReadContext().pathAsPointer().toString());
                    if (found >= 0 && found < rank) {
                        code = json.getString();
                        rank = found;
                    }
                }
            }
        } catch (JacksonException e) {
            // It is cut short, or is not JSON: what was found before that stands.
        }
        return code;
    }

    private static @Nullable String inHtml(byte[] body) {
        Matcher meta = META.matcher(new String(body, UTF_8));
        if (!meta.find()) {
            return null;
        }
        return meta.group(1)
                .replace("&quot;", "\"")
                .replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&amp;", "&");
    }
}
