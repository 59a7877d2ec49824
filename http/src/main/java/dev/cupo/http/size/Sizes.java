package dev.cupo.http.size;

import dev.cupo.http.body.Bound;
import dev.cupo.http.route.Match;
import dev.cupo.http.route.PathPattern;
import dev.cupo.http.route.RequestPath;
import dev.cupo.http.route.Router;
import dev.cupo.policy.Settings;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A policy's size rules, and its bound on what is read ahead of the application. */
public final class Sizes {
    private static final String PREFIX = "cupo.size.";
    private static final int DEFAULT_BUFFER = 10 << 20;

    private final Router<SizeRule> router;
    private final Bound buffer;
    private final boolean empty;

    public Sizes(Settings settings) {
        Set<String> names = settings.groups(PREFIX);
        Router.Builder<SizeRule> rules = Router.builder();
        for (String name : names) {
            String prefix = PREFIX + name + ".";
            if (settings.text(prefix + "paths") == null) {
                settings.fault(prefix + "paths", "It is missing. Write patterns such as /api/*.");
            }
            rules.add(
                    SizeRule.read(settings, name, prefix),
                    settings.read(prefix + "paths", PathPattern::parseAll, List.of()),
                    settings.read(prefix + "except", PathPattern::parseAll, List.of()));
        }
        router = rules.build();
        buffer = Bound.ofBuffer(settings.read("cupo.max-buffer", Bound::parseBuffer, DEFAULT_BUFFER));
        empty = names.isEmpty();
    }

    public boolean isEmpty() {
        return empty;
    }

    /** Null if no rule matches. */
    public @Nullable Maxima match(String method, RequestPath path, @Nullable String tool) {
        List<Match<SizeRule>> matches = router.match(method, path, tool);
        return matches.isEmpty() ? null : new Maxima(matches);
    }

    /** How much of a request's body may be held in memory: its {@code body} limit, else {@code cupo.max-buffer}. */
    public Bound buffer(String method, RequestPath path) {
        Maxima maxima = match(method, path, null);
        Bound limit = maxima == null ? null : maxima.bytes();
        return limit != null ? limit : buffer;
    }
}
