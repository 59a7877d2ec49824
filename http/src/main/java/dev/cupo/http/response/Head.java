package dev.cupo.http.response;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the application has made of a response, its body apart.
 *
 * @param headers not those of earlier filters or of the container, which a replay gets anew
 * @param errorPage the message, which may be empty, if the body is left to the container, by an error or a redirect
 */
public record Head(
        int status,
        Map<String, List<String>> headers,
        @Nullable String errorPage) {}
