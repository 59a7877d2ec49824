package dev.cupo.examples.portfolio;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.examples.testkit.Reply;

/** Assertions on the API's replies. */
final class Replies {
    private Replies() {}

    /** A 429, which says when to retry unless it is a month's. */
    static void assertRefused(Reply reply, String code) {
        assertError(reply, 429, code);
        assertThat(reply.text("/error/type")).isEqualTo("rate_limit_error");
        assertThat(reply.header("Retry-After") == null).as("%s", reply).isEqualTo(code.contains("monthly"));
    }

    static void assertError(Reply reply, int status, String code) {
        assertThat(reply.status()).as("%s", reply).isEqualTo(status);
        assertThat(reply.text("/error/code")).isEqualTo(code);
    }

    static void assertShows(Reply reply, long limit, long remaining) {
        assertThat(reply.number("X-RateLimit-Limit")).as("%s", reply).isEqualTo(limit);
        assertThat(reply.number("X-RateLimit-Remaining")).as("%s", reply).isEqualTo(remaining);
    }
}
