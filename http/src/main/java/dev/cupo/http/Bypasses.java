package dev.cupo.http;

import dev.cupo.limit.Limit;
import java.lang.System.Logger.Level;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Says, once for each limit, that it misses the requests which a filter answers by itself. Start-up cannot know. */
final class Bypasses {
    private static final System.Logger LOG = System.getLogger("dev.cupo");

    private final Set<String> reported = ConcurrentHashMap.newKeySet();

    void report(Limit limit) {
        if (reported.add(limit.name())) {
            LOG.log(
                    Level.WARNING,
                    "The limit " + limit.name() + " missed a request that one of the application's filters answered"
                            + " first. To limit those, declare dev.cupo.servlet.RateLimitFilter before that filter.");
        }
    }
}
