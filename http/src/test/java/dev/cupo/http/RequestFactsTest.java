package dev.cupo.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cupo.Facts;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequestFactsTest {
    private static final String ONE_A_MINUTE = """
            cupo.limit.api.rate = 1/minute
            cupo.limit.api.paths = /api/*, /docs/{id}
            """;
    private static final String BY_COMPANY = ONE_A_MINUTE + """
            cupo.facts = company, tier
            cupo.fact.token = header:X-Api-Key, bearer
            cupo.resolver = test.Callers
            cupo.limit.api.key = company
            cupo.limit.api.quota.tier.pro = 2
            """;

    @RegisterExtension
    final Site site = new Site();

    private List<Integer> statuses(Call... calls) {
        return Stream.of(calls).map(call -> call.send().status).toList();
    }

    private Call api() {
        return site.get("/api");
    }

    @Test
    void spellingsOfABearerTokenShareACounter() {
        site.deploy(ONE_A_MINUTE + "cupo.limit.api.key = bearer");

        assertThat(statuses(
                        api().with("Authorization", "Bearer abc"),
                        api().with("Authorization", "bearer  abc "),
                        api().with("Authorization", "Bearer abd")))
                .containsExactly(200, 429, 200);
    }

    @Test
    void spellingsOfAPathVariableShareACounter() {
        site.deploy(ONE_A_MINUTE + "cupo.limit.api.key = path:id");

        assertThat(statuses(site.get("/docs/d1"), site.get("/docs/%641"), site.get("/docs/d2")))
                .containsExactly(200, 429, 200);
    }

    @Test
    void aBrokenQueryPairDoesNotHideTheOneThatTheApplicationReads() {
        site.deploy(ONE_A_MINUTE + "cupo.limit.api.key = query:user");

        assertThat(statuses(
                        site.get("/api?user=ana"), site.get("/api?user=%zz&%75ser=an%61"), site.get("/api?user=eva")))
                .containsExactly(200, 429, 200);
    }

    @Test
    void aHugeHeaderIsAKeyLikeAnyOther() {
        site.deploy(ONE_A_MINUTE + "cupo.limit.api.key = header:K");
        String huge = "k".repeat(100_000);

        assertThat(statuses(api().with("K", huge), api().with("K", huge), api().with("K", huge + "2")))
                .containsExactly(200, 429, 200);
    }

    @ParameterizedTest
    @CsvSource({"ip, 200, 429", "skip, 200, 200", "reject, 400, 400"})
    void aMissingKeyNeverMeetsARealOne(String ifMissing, int first, int second) {
        site.deploy(ONE_A_MINUTE + "cupo.limit.api.key = header:K\ncupo.limit.api.if-missing = " + ifMissing);

        assertThat(statuses(api().with("K", "192.0.2.1"), api(), api().with("K", "")))
                .containsExactly(200, first, second);
    }

    @Test
    void ipv6ClientsCountByPrefixButMatchConditionsByAddress() {
        site.deploy(ONE_A_MINUTE + "cupo.limit.api.unless.ip = 2001:db8::9, 198.51.100.0/24");

        assertThat(statuses(
                        api().from("2001:db8::1"),
                        api().from("2001:db8:0:ff::2"),
                        api().from("2001:db8:0:100::1"),
                        api().from("2001:db8::9")))
                .containsExactly(200, 429, 200, 200);
        assertThat(site.statuses(2, () -> api().from("198.51.100.4"))).containsOnly(200);
    }

    @Test
    void aForgedHopBehindATrustedProxyChangesNothing() {
        site.deploy(ONE_A_MINUTE + "cupo.proxies = private");
        AtomicInteger forged = new AtomicInteger();

        assertThat(site.statuses(
                        2,
                        () -> api().from("10.0.0.1")
                                .with("X-Forwarded-For", "203.0.113." + forged.incrementAndGet() + ", 198.51.100.7")))
                .containsExactly(200, 429);
        assertThat(api().from("10.0.0.1")
                        .with("X-Forwarded-For", "198.51.100.8")
                        .send()
                        .status)
                .isEqualTo(200);
    }

    @Test
    void getCoversHeadInConditionsAndKeys() {
        site.deploy(ONE_A_MINUTE + "cupo.limit.api.when.method = get\ncupo.limit.api.key = method");

        assertThat(statuses(api(), site.call("HEAD", "/api"), site.call("POST", "/api")))
                .containsExactly(200, 429, 200);
    }

    @Test
    void theResolverIsCalledOnceAndOnlyIfNeeded() {
        List<String> tokens = new ArrayList<>();
        CallerResolver callers = request -> {
            tokens.add(request.get("token"));
            return Facts.of("company", "acme", "tier", "pro");
        };
        site.with("test.Callers", callers).deploy(BY_COMPANY);

        assertThat(statuses(
                        site.get("/free"),
                        api().with("X-Api-Key", "a").as("ana", "api"),
                        api().with("Authorization", "Bearer b"),
                        api()))
                .containsExactly(200, 200, 200, 429);
        assertThat(tokens).containsExactly("a", "b", null);
    }

    @Test
    void theResolverIsAskedAgainWhenAuthenticationRevealsWhatItRead() {
        CallerResolver callers = request -> Facts.of(
                "company", request.get("principal"), "tier", request.get("role:x|ana-role") == null ? null : "pro");
        site.with("test.Callers", callers).deploy(BY_COMPANY);

        assertThat(site.statuses(3, () -> api().as("ana"))).containsExactly(200, 200, 429);
        assertThat(site.statuses(2, () -> api().as("eva"))).containsExactly(200, 429);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRequestThatBreaksTheResolverFailsButStillCountsByAddress(boolean annotated) {
        CallerResolver callers = request -> {
            throw new IllegalStateException("bad token");
        };
        site.with("test.Callers", callers).deploy(BY_COMPANY + """
                cupo.limit.address.rate = 1/minute
                cupo.limit.address.paths = /api/*
                """);
        Supplier<Call> call = () -> annotated ? site.get("/resource").as("ana", "api", "address") : api();

        assertThatThrownBy(call.get()::send).hasMessage("bad token");
        assertThat(call.get().send().status).isEqualTo(429);
    }

    @Test
    void aResolverThatFailsForALimitInShadowFailsNoRequest() {
        site.with("test.Broken", (CallerResolver) request -> {
                    throw new IllegalStateException("No token");
                })
                .deploy(ONE_A_MINUTE + """
                        cupo.facts = company
                        cupo.resolver = test.Broken
                        cupo.limit.api.key = company
                        cupo.limit.api.mode = shadow
                        """);

        assertThat(site.statuses(
                        2, () -> site.get("/api").as("ana", "api").handledBy(admission -> admission.require("api"))))
                .containsOnly(200);
    }

    @Test
    void aMethodInLowerCaseMeetsTheSameConditions() {
        site.deploy(ONE_A_MINUTE + "cupo.limit.api.when.method = POST");

        assertThat(site.statuses(2, () -> site.call("post", "/api"))).containsExactly(200, 429);
    }
}
