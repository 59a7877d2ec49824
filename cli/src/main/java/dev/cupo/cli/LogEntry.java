package dev.cupo.cli;

import dev.cupo.http.route.Match;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Vocabulary;
import org.jspecify.annotations.Nullable;

/** One line of an access log. The fields that a log marks with a dash, or that the common format lacks, are null. */
record LogEntry(
        String host,
        @Nullable String user,
        long time,
        RequestLine request,
        int status,
        @Nullable String referer,
        @Nullable String agent) {

    /** The facts that a log has, beside those of the request's first line. */
    static boolean mayHave(String fact) {
        return fact.matches("ip|principal|method|global|(path|query):.*|(?i:header:(referer|user-agent))");
    }

    @Nullable
    String fact(String name, Match<Limit> match) {
        if (name.equals(Vocabulary.IP)) {
            return host;
        }
        if (name.equals("principal")) {
            return user;
        }
        if (name.equalsIgnoreCase("header:User-Agent")) {
            return agent;
        }
        return name.equalsIgnoreCase("header:Referer") ? referer : request.fact(name, match);
    }
}
