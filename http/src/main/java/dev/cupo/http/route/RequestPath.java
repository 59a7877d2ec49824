package dev.cupo.http.route;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * A request's path in every reading by which the application might route it.
 *
 * <p>A servlet is chosen by the container's decoded and normalised path. JAX-RS reads the raw URI again: to it {@code
 * %2F} is part of a segment, and {@code ..} may be one. Matching a single reading would let the others escape a limit.
 */
public final class RequestPath {
    /** The container's comes first. Each is a slash before each {@linkplain Escapes canonical} segment, and maybe one after. */
    private final List<String> readings;

    private RequestPath(List<String> readings) {
        this.readings = readings;
    }

    /**
     * A path as a container received and routed it.
     *
     * @param routedPath the container's servlet path and path info, decoded
     * @param rawPath the request URI after the context path, as it was sent
     */
    public static RequestPath of(String routedPath, String rawPath) {
        if (routedPath.equals(rawPath) && isPlain(rawPath)) {
            return new RequestPath(List.of(rawPath));
        }
        List<String> raw = split(rawPath);
        List<String> decoded = decode(raw);
        return new RequestPath(
                Stream.of(resolveDots(split(routedPath)), decoded, resolveDots(decoded), decode(resolveDots(raw)))
                        .map(RequestPath::join)
                        .distinct()
                        .toList());
    }

    /** A path that no container has read, such as one from an access log. A query string is dropped. */
    public static RequestPath ofRaw(String rawPath) {
        int query = rawPath.indexOf('?');
        String path = query < 0 ? rawPath : rawPath.substring(0, query);
        return of(isPlain(path) ? path : String.join("/", decode(split(path))), path);
    }

    private static boolean isPlain(String path) {
        char previous = 0;
        for (int i = 0; i < path.length(); i++) {
            char c = path.charAt(i);
            if (c == '%' || c == ';' || (previous == '/' && (c == '/' || c == '.'))) {
                return false;
            }
            previous = c;
        }
        return path.startsWith("/");
    }

    static List<String> split(String path) {
        return Arrays.stream(path.split("/"))
                .filter(segment -> !segment.isEmpty())
                .toList();
    }

    private static List<String> decode(List<String> rawSegments) {
        List<String> segments = new ArrayList<>(rawSegments.size());
        for (String raw : rawSegments) {
            int matrix = raw.indexOf(';');
            if (matrix != 0) {
                segments.add(Escapes.decode(matrix < 0 ? raw : raw.substring(0, matrix)));
            }
        }
        return segments;
    }

    private static List<String> resolveDots(List<String> segments) {
        List<String> resolved = new ArrayList<>(segments.size());
        for (String segment : segments) {
            if (!isDots(segment)) {
                resolved.add(segment);
            } else if (segment.equals("..") && !resolved.isEmpty()) {
                resolved.remove(resolved.size() - 1);
            }
        }
        return resolved;
    }

    static boolean isDots(String segment) {
        return segment.equals(".") || segment.equals("..");
    }

    private static String join(List<String> segments) {
        StringBuilder path = new StringBuilder();
        segments.forEach(segment -> path.append('/').append(Escapes.canonical(segment)));
        return path.toString();
    }

    /** Where the segment that starts at {@code start} in a reading ends. */
    static int segmentEnd(String reading, int start) {
        int slash = reading.indexOf('/', start);
        return slash < 0 ? reading.length() : slash;
    }

    List<String> readings() {
        return readings;
    }

    /** The path as the container routes it, without a trailing slash. */
    @Override
    public String toString() {
        return "/" + String.join("/", split(readings.get(0)));
    }
}
