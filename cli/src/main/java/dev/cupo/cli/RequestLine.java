package dev.cupo.cli;

import dev.cupo.http.QueryString;
import dev.cupo.http.route.Match;
import dev.cupo.http.route.RequestPath;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Vocabulary;
import org.jspecify.annotations.Nullable;

/** The facts that a request's first line holds, and its limit's pattern draws from it. */
record RequestLine(String method, String target) {

    RequestPath path() {
        return RequestPath.ofRaw(target);
    }

    @Nullable
    String fact(String name, @Nullable Match<Limit> match) {
        if (name.equals(Vocabulary.METHOD)) {
            return method;
        }
        if (name.startsWith("path:")) {
            return match == null ? null : match.variable(name.substring("path:".length()));
        }
        int query = name.startsWith("query:") ? target.indexOf('?') : -1;
        return query < 0 ? null : QueryString.first(target.substring(query + 1), name.substring("query:".length()));
    }
}
