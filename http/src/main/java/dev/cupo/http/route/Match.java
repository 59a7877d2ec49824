package dev.cupo.http.route;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A router's value that applies to a request, with the pattern that made it so. */
public final class Match<T> {
    private final Route<T> route;
    private final String reading;

    Match(Route<T> route, String reading) {
        this.route = route;
        this.reading = reading;
    }

    /** What was added to the router. */
    public T value() {
        return route.value();
    }

    /** Of the value's patterns that match: a tool's, else the one with most variables, else the first. */
    public PathPattern pattern() {
        return route.pattern();
    }

    /** The decoded segment that stands at <code>{name}</code>, or null if the pattern has no such variable. */
    public @Nullable String variable(String name) {
        List<Segment> segments = pattern().segments();
        for (int i = 0, start = 1; i < segments.size(); i++) {
            int end = RequestPath.segmentEnd(reading, start);
            if (segments.get(i) instanceof Segment.Wildcard wildcard && name.equals(wildcard.name())) {
                return Escapes.decode(reading.substring(start, end));
            }
            start = end + 1;
        }
        return null;
    }

    Route<T> route() {
        return route;
    }

    @Override
    public String toString() {
        return value() + " by " + pattern();
    }
}
