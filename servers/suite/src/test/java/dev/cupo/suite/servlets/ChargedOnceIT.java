package dev.cupo.suite.servlets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.suite.harness.Reply;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChargedOnceIT extends ServletsTestCase {

    /** The targets of every dispatch and the error page are under these paths too. */
    static final String POLICY = """
            cupo.limit.once.rate = 10/minute
            cupo.limit.once.paths = /once/*
            """;

    @ParameterizedTest
    @CsvSource({"forward, FORWARD", "include, INCLUDE", "async-dispatch, ASYNC", "send-error, ERROR", "exception, ERROR"
    })
    void aRequestThatIsDispatchedAgainTakesOneUnit(String action, String dispatch) {
        Reply reply = client.get("/once/" + action).send();

        assertThat(reply.text()).isEqualTo("dispatched " + dispatch);
        assertThat(reply.remaining()).isEqualTo(9);
        assertThat(client.get("/once/ok").send().remaining()).isEqualTo(8);
    }

    @Test
    void headTakesOneUnit() {
        assertThat(client.call("HEAD", "/once/ok").send().remaining()).isEqualTo(9);
        assertThat(client.get("/once/ok").send().remaining()).isEqualTo(8);
    }

    @Test
    void anErrorPageTakesNothingFromTheLimitsOnItsOwnPath() {
        assertThat(client.get("/unlimited/send-error").send().text()).isEqualTo("dispatched ERROR");
        assertThat(client.get("/once/ok").send().remaining()).isEqualTo(9);
    }
}
