package dev.cupo.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.Facts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormFactsTest {
    private static final String LOGINS = """
            cupo.limit.logins.rate = 1/minute
            cupo.limit.logins.paths = /login
            cupo.limit.logins.key = form:user
            cupo.limit.logins.if-missing = skip
            """;

    @RegisterExtension
    final Site site = new Site();

    private Call form(String body) {
        return site.call("POST", "/login")
                .with("Content-Type", "application/x-www-form-urlencoded")
                .sending(body);
    }

    @Test
    void aFieldIsTheSameFactInEitherEncodingAndTheBodyIsHandedOn() {
        site.deploy(LOGINS);
        Call multipart = site.call("POST", "/login")
                .with("Content-Type", "multipart/form-data; boundary=\"b\"")
                .sending("--b\r\nContent-Disposition: form-data; name=user\r\n\r\nmuñoz\r\n--b--");

        assertThat(form("user=mu%C3%B1oz").send().received).asString(UTF_8).isEqualTo("user=mu%C3%B1oz");
        assertThat(multipart.send().status).isEqualTo(429);
    }

    @ParameterizedTest
    @ValueSource(strings = {"count", "free"})
    void aFormPastItsBoundsIsRefusedRatherThanLeftUncounted(String replays) {
        site.deploy(LOGINS + """
                cupo.max-buffer = 30KB
                cupo.size.pages.paths = /*
                cupo.size.pages.query.limit = 1
                cupo.limit.logins.replays =\s""" + replays);

        assertThat(form("a&".repeat(10_000) + "user=ana").send().outcome()).isEqualTo("422 too_many_items");
        assertThat(form("user=ana&a=" + "x".repeat(31_000)).send().outcome()).isEqualTo("413 body_too_large");
    }

    @ParameterizedTest
    @ValueSource(strings = {"key = form:n", "cost = form:n", "when.field = 1"})
    void aFieldWithTwoValuesIsRefusedRatherThanLeftUncounted(String use) {
        site.deploy("""
                cupo.fact.field = form:n
                cupo.limit.a.rate = 9/minute
                cupo.limit.a.paths = /login
                cupo.limit.a.""" + use);
        Call withQuery = site.call("POST", "/login?n=2")
                .with("Content-Type", "application/x-www-form-urlencoded")
                .sending("n=1");

        assertThat(form("n=1&n=1").send().status).isEqualTo(200);
        assertThat(form("n=1&n=2").send().body).contains("only one value for n.");
        assertThat(withQuery.send().outcome()).isEqualTo("400 ambiguous_fact");
    }

    @ParameterizedTest
    @CsvSource({"enforce, 400", "shadow, 200"})
    void aFieldWithTwoValuesThatTheResolverReadsIsRefusedUnlessAllIsInShadow(String mode, int status) {
        site.with("test.Logins", (CallerResolver) request -> Facts.of("account", request.get("form:user")))
                .deploy(LOGINS.replace("form:user", "account") + """
                        cupo.facts = account
                        cupo.resolver = test.Logins
                        cupo.limit.logins.mode = shadow
                        cupo.limit.next.like = logins
                        cupo.limit.next.mode =\s""" + mode);

        assertThat(form("user=ana&user=x").send().status).isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource({"ISO-8859-1, 200", "Shift_JIS, 200", "UTF-16, 415", "IBM037, 415"})
    void aCharsetCannotHideAFieldThatTheApplicationReadsAsUtf8(String charset, int status) {
        site.deploy(LOGINS);

        Call call = form("user=ana").with("Content-Type", "application/x-www-form-urlencoded; charset=" + charset);

        assertThat(call.send().status).isEqualTo(status);
    }
}
