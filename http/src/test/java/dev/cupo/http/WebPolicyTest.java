package dev.cupo.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cupo.limit.PolicyException;
import dev.cupo.policy.Host;
import dev.cupo.policy.Sources;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebPolicyTest {
    @RegisterExtension
    final Site site = new Site();

    @Test
    void oneMessageListsTheFaultsOfEveryLayer() {
        assertThatThrownBy(() -> site.deploy("""
                cupo.limit.a.rate = 5/fortnight
                cupo.limit.a.paths = api/*
                cupo.limit.b.rate = 5/minute
                cupo.limit.b.message = Wait {seconds}
                cupo.limit.c.rate = 5/minute
                cupo.limit.c.paths = /docs/{id}
                cupo.limit.c.key = path:doc
                cupo.headers = x-ratelimit, x-ratelimit-seconds
                cupo.errors = spansh
                cupo.language = tlh
                cupo.proxies = proxy.internal
                cupo.resolver = com.example.Missing
                cupo.requestid = header:X-Trace
                """))
                .isInstanceOfSatisfying(
                        PolicyException.class,
                        faulty -> assertThat(faulty.faults()).hasSize(11))
                .hasMessageContainingAll(
                        "cupo.limit.a.rate = 5/fortnight",
                        "cupo.limit.a.paths = api/*",
                        "cupo.limit.b.paths: It is missing",
                        "no placeholder {seconds}",
                        "No pattern of cupo.limit.c.paths has {doc}",
                        "different meanings",
                        "Did you mean spanish?",
                        "cupo.language = tlh",
                        "cupo.proxies = proxy.internal",
                        "cupo.resolver = com.example.Missing",
                        "Did you mean cupo.request-id?");
    }

    @ParameterizedTest
    @CsvSource({"/*, 0", "/api/*, 0", "/api/orders/*, 1", "POST /api/*, 1"})
    void startUpSaysWhenInventedKeysMeetNoLimitByAddress(String guarded, int warnings) {
        Gate gate = site.deploy("""
                cupo.limit.key.rate = 5/minute
                cupo.limit.key.paths = /api/*
                cupo.limit.key.key = header:X-Api-Key
                cupo.limit.address.rate = 50/minute
                cupo.limit.address.paths =\s""" + guarded);

        assertThat(gate.policy().advice()).hasSize(warnings).allMatch(advice -> advice.contains("header:X-Api-Key"));
    }

    @ParameterizedTest
    @CsvSource({"/mcp/*, 0", "/mcp/public, 1"})
    void aLimitByAddressOnEveryMcpEndpointCoversTheTools(String guarded, int warnings) {
        Gate gate = site.deploy("""
                cupo.mcp.paths = /mcp/public, /mcp/partners
                cupo.limit.resends.rate = 5/minute
                cupo.limit.resends.paths = TOOL resend
                cupo.limit.resends.key = argument:document
                cupo.limit.address.rate = 50/minute
                cupo.limit.address.paths =\s""" + guarded);

        assertThat(gate.policy().advice()).hasSize(warnings);
    }

    @ParameterizedTest
    @CsvSource({
        "redis://localhost, form:email, '', 1",
        "jcache, form:email, cupo.store.provider = com.acme.Provider, 1",
        "redis://localhost, form:email, cupo.secret = 7f3a9c, 0",
        "redis://localhost, bearer, '', 0",
        "redis://localhost, principal, '', 0",
        "jcache, form:email, '', 0",
        "memory, form:email, '', 0"
    })
    void startUpSaysWhenASharedStoreWouldLetKeysBeGuessed(String store, String key, String more, int warnings) {
        String policy = """
                cupo.namespace = shop
                cupo.store = %s
                cupo.limit.a.rate = 5/minute
                cupo.limit.a.paths = none
                cupo.limit.a.key = %s
                %s
                """.formatted(store, key, more);
        WebPolicy web = WebPolicy.read(
                new Sources(path -> null, path -> null)
                        .add(Map.of("cupo.properties", policy))
                        .read(),
                new Deployment(Host.PLAIN, site, Thread::new, List.of(), false));

        assertThat(web.advice()).hasSize(warnings).allMatch(advice -> advice.contains("cupo.secret"));
    }

    @Test
    void exceptAndOffLeaveRequestsAlone() {
        site.deploy("""
                cupo.limit.api.rate = 0/minute
                cupo.limit.api.paths = /api/*
                cupo.limit.api.except = GET /api/health
                cupo.limit.idle.like = api
                cupo.limit.idle.paths = /*
                cupo.limit.idle.mode = off
                """);

        assertThat(Stream.of("/api", "/api/health", "/apix")
                        .map(path -> site.get(path).send().status))
                .containsExactly(429, 200, 200);
    }

    @ParameterizedTest
    @CsvSource({
        "rate = 5/month, {retry_after}, 1",
        "capacity = 5, {wait}, 1",
        "concurrent = 5, {period}, 1",
        "rate = 5/minute, {period} {wait}, 0"
    })
    void startUpSaysWhenAMessageCanNeverBeSent(String kind, String message, int warnings) {
        Gate gate = site.deploy("cupo.store.dir = none\ncupo.limit.a.paths = none\ncupo.limit.a." + kind
                + "\ncupo.limit.a.message.es = Espera " + message);

        assertThat(gate.policy().advice()).hasSize(warnings).allMatch(advice -> advice.contains(message));
    }
}
