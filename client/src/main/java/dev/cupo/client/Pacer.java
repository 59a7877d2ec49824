package dev.cupo.client;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Keeps a {@link Pace} for each caller: a credential at an origin. */
final class Pacer {
    private static final int MAX_CALLERS = 4096;

    private record Caller(@Nullable String scheme, @Nullable String authority, List<String> credentials) {}

    private final Map<Caller, Pace> paces = new Recent<>(MAX_CALLERS);
    private final List<String> credentialHeaders;
    private final Duration maxWait;
    private final Duration assumedWindow;
    private final Timekeeper time;

    Pacer(List<String> credentialHeaders, Duration maxWait, Duration assumedWindow, Timekeeper time) {
        this.credentialHeaders = credentialHeaders;
        this.maxWait = maxWait;
        this.assumedWindow = assumedWindow;
        this.time = time;
    }

    Pace.Turn awaitTurn(String method, URI uri, Headers request) throws InterruptedException {
        List<String> credentials = credentialHeaders.stream()
                .map(name -> Objects.toString(request.get(name), ""))
                .toList();
        return pace(new Caller(uri.getScheme(), uri.getRawAuthority(), credentials))
                .awaitTurn(route(method, uri));
    }

    private synchronized Pace pace(Caller caller) {
        return paces.computeIfAbsent(caller, unused -> new Pace(maxWait, assumedWindow, time));
    }

    /** A segment with a digit is taken for an id, so that /documents/41 and /documents/42 are one route. */
    private static String route(String method, URI uri) {
        StringJoiner route = new StringJoiner("/", method, "");
        for (String segment : Objects.toString(uri.getRawPath(), "").split("/", -1)) {
            route.add(segment.chars().anyMatch(Character::isDigit) ? "*" : segment);
        }
        return route.toString();
    }
}
