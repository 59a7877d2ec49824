package dev.cupo.http.route;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one pattern. A limit that matches nothing fails in silence, so whatever looks like a slip is refused. */
final class PatternParser {
    private static final List<String> COMMON_METHODS =
            List.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS");
    private static final Pattern OTHER_METHODS = Pattern.compile(
            "TRACE|CONNECT|QUERY|PURGE|LINK|UNLINK|PROPFIND|PROPPATCH|MKCOL|MKCALENDAR|COPY|MOVE|LOCK|UNLOCK|REPORT|SEARCH");
    private static final Pattern TOOL = Pattern.compile("(?is)TOOL(\\s.*)?");
    private static final Pattern TOOL_NAME = Pattern.compile("\\*|[^\\s*|{}/][^\\s*|{}]*");
    private static final Pattern METHODS_AND_PATH = Pattern.compile("(?s)([A-Za-z|\\s]*)\\s(\\S.*)");
    private static final Pattern VARIABLE = Pattern.compile("\\{\\s*(\\w[\\w.-]*)\\s*}");
    private static final Pattern SPACE = Pattern.compile("(?U)\\s");
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}]");

    private final String text;

    PatternParser(String text) {
        this.text = text.strip();
    }

    PathPattern parse() {
        if (TOOL.matcher(text).matches()) {
            return tool(text.substring("TOOL".length()).strip());
        }
        Matcher parts = METHODS_AND_PATH.matcher(text);
        return parts.matches() ? path(methods(parts.group(1)), parts.group(2)) : path(List.of(), text);
    }

    private PathPattern tool(String name) {
        if (!TOOL_NAME.matcher(name).matches()) {
            throw fault("TOOL takes the whole name of one tool, or * for all");
        }
        return new PathPattern(List.of(), name, "", List.of(), false);
    }

    private List<String> methods(String list) {
        List<String> methods = new ArrayList<>();
        for (String item : list.split("\\|", -1)) {
            String method = item.strip().toUpperCase(Locale.ROOT);
            if (!isMethod(method)) {
                throw fault("'" + item.strip() + "' is not an HTTP method, such as " + String.join(", ", COMMON_METHODS)
                        + "; join several with |");
            }
            if (!methods.contains(method)) {
                methods.add(method.intern()); // one copy for all patterns stays in the cache
            }
        }
        return methods;
    }

    private static boolean isMethod(String word) {
        return COMMON_METHODS.contains(word) || OTHER_METHODS.matcher(word).matches();
    }

    private PathPattern path(List<String> methods, String path) {
        if (isMethod(path.toUpperCase(Locale.ROOT))) {
            throw fault("a method needs a path, as in POST /*; join several methods with |, as in GET|POST /docs");
        }
        if (!path.startsWith("/") && !path.startsWith("*")) {
            throw fault("a path starts with / and is relative to the application's context, as in /api/*");
        }
        List<String> words = RequestPath.split(path);
        List<Segment> segments = new ArrayList<>();
        StringBuilder tidy = new StringBuilder();
        for (String word : words) {
            if (segments.size() == words.size() - 1 && (word.equals("*") || word.equals("**"))) {
                return new PathPattern(methods, null, tidy + "/*", segments, true);
            }
            Matcher variable = VARIABLE.matcher(word);
            if (variable.matches()) {
                Segment named = new Segment.Wildcard(variable.group(1));
                if (segments.contains(named)) {
                    throw fault(word + " appears twice");
                }
                segments.add(named);
                tidy.append("/{").append(variable.group(1)).append('}');
            } else {
                segments.add(word.equals("*") ? new Segment.Wildcard(null) : literal(word));
                tidy.append('/').append(word);
            }
        }
        return new PathPattern(methods, null, tidy.isEmpty() ? "/" : tidy.toString(), segments, false);
    }

    private Segment literal(String word) {
        if (word.contains("{") || word.contains("}")) {
            throw fault("a variable is a whole segment with a plain name and no regular expression, as in /docs/{id}");
        }
        if (word.startsWith(":")) {
            throw fault("a variable is written {" + word.substring(1) + "}; a colon that starts a segment is %3A");
        }
        if (SPACE.matcher(word).find()) {
            throw fault("patterns are separated by commas; a space in a path is %20");
        }
        if (INVISIBLE.matcher(word).find()) {
            throw fault("it has an invisible character; type it again, or write that character with % escapes");
        }
        if (word.contains("*")) {
            throw fault(
                    "* is a whole segment: /api/* is everything under /api, and /a/*/b has any one segment between");
        }
        if (word.contains("?") || word.contains("#")) {
            throw fault("only the path is matched; test a query parameter with a condition on a query: fact");
        }
        if (word.contains(";")) {
            throw fault("paths are matched without their matrix parameters, and patterns are separated by commas");
        }
        if (word.contains("|") || word.contains("\\")) {
            throw fault("segments are separated by / and patterns by commas; | joins only methods");
        }
        // Some editors save an accent apart from its letter. Only escapes ask for that spelling.
        String decoded = Escapes.decode(Normalizer.normalize(word, Normalizer.Form.NFC));
        if (RequestPath.isDots(decoded)) {
            throw fault("paths are matched with . and .. resolved");
        }
        return new Segment.Literal(Escapes.canonical(decoded).intern());
    }

    private IllegalArgumentException fault(String cause) {
        return new IllegalArgumentException("'" + text + "' is not a path pattern: " + cause);
    }
}
