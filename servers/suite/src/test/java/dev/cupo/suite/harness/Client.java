package dev.cupo.suite.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.time.Duration;
import java.time.Instant;

/** Calls one deployed WAR. Paths are relative to its context and start with a slash. */
public record Client(URI root) {

    public Call get(String path) {
        return call("GET", path);
    }

    public Call post(String path) {
        return call("POST", path);
    }

    public Call call(String method, String path) {
        return new Call(root, method, path);
    }

    /** Moves the WAR's clock forward and returns its new time. */
    public Instant advanceClock(Duration step) {
        Reply reply = post("/clock?advance=" + step).send();
        assertThat(reply.status()).as(reply.text()).isEqualTo(200);
        return Instant.parse(reply.text());
    }
}
