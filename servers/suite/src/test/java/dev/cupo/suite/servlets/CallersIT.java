package dev.cupo.suite.servlets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.Reply;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who is counted. The addresses are header text: every request comes from loopback. */
class CallersIT extends ServletsTestCase {

    static final String POLICY = """
            cupo.proxies = 127.0.0.1/32
            cupo.limit.address.rate = 2/minute
            cupo.limit.address.paths = /address
            cupo.limit.token.rate = 1/minute
            cupo.limit.token.paths = /token
            cupo.limit.token.key = bearer
            cupo.limit.form.rate = 1/minute
            cupo.limit.form.paths = /form/*
            cupo.limit.form.key = form:field
            """;

    @Test
    void hopsThatTheClientForgedAreIgnored() {
        assertThat(from("203.0.113.1, 198.51.100.7").send().status()).isEqualTo(200);
        assertThat(from("203.0.113.2, 198.51.100.7").send().status()).isEqualTo(200);
        assertThat(from("203.0.113.3, 198.51.100.7").send().status()).isEqualTo(429);
        assertThat(from("198.51.100.8").send().status()).isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource({"198.51.100.7:50001, 198.51.100.7:50002", "[2001:db8::1]:443, 2001:db8::2", "unknown, 127.0.0.1"})
    void formsOfOneAddressShareACounter(String one, String other) {
        assertThat(from(one).send().remaining()).isEqualTo(1);
        assertThat(from(other).send().remaining()).isZero();
    }

    @Test
    void severalHeaderLinesAreOneList() {
        from("203.0.113.1").header("X-Forwarded-For", "198.51.100.7").send();

        assertThat(from("198.51.100.7").send().remaining()).isZero();
    }

    @Test
    void spellingsOfATokenShareACounter() {
        assertThat(authorized("Bearer abc")).isEqualTo(200);
        assertThat(authorized("bearer  abc")).isEqualTo(429);
        assertThat(authorized("Bearer abd")).isEqualTo(200);
    }

    @Test
    void aFormFieldIsAKeyAndStillReachesTheServlet() {
        assertThat(submit("field=ana").text()).isEqualTo("ana");
        assertThat(submit("field=%61na").refusedBy()).isEqualTo("form");
        assertThat(submit("field=luis").text()).isEqualTo("luis");
    }

    @Test
    void aFormFieldWithTwoValuesIsRefused() {
        assertThat(submit("field=ana&field=luis").status()).isEqualTo(400);
        assertThat(client.get("/form/field?field=ana&field=luis")
                        .header("X-Forwarded-For", "198.51.100.7")
                        .send()
                        .status())
                .isEqualTo(400);
    }

    private Call from(String forwardedFor) {
        return client.get("/address").header("X-Forwarded-For", forwardedFor);
    }

    private int authorized(String authorization) {
        return client.get("/token")
                .header("Authorization", authorization)
                .send()
                .status();
    }

    private Reply submit(String form) {
        return client.post("/form/field")
                .body("application/x-www-form-urlencoded", form)
                .send();
    }
}
