package dev.cupo.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cupo.Facts;
import dev.cupo.http.idempotency.ReplayHook;
import dev.cupo.testing.Samples;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IdempotencyTest {
    private static final String ORDERS = """
            cupo.secret = sample
            cupo.idempotency.orders.paths = /orders/*
            cupo.idempotency.orders.scope = header:X-Account
            """;
    private static final String STRICT = ORDERS + """
            cupo.idempotency.orders.required = true
            cupo.idempotency.orders.remember = all
            cupo.idempotency.orders.conflict.status = 409
            cupo.idempotency.orders.conflict.code = idempotency_conflict
            """;
    private static final String ONE_NEW_ORDER = """
            cupo.limit.new.rate = 1/minute
            cupo.limit.new.replays = free
            """;

    /** Of the key k, in the scope ana. */
    private static final String SAMPLE_KEY = "idempotency:orders:aafa22ef7b122b1c1d1cc59186492bab";

    @RegisterExtension
    final Site site = new Site();

    private final AtomicInteger runs = new AtomicInteger();

    private Call order(String key) {
        return order("POST", "/orders?a=1&b=2", key);
    }

    private Call order(String method, String target, String key) {
        return site.call(method, target)
                .with("X-Account", "ana")
                .with("Idempotency-Key", key)
                .sending("tea")
                .answered(201)
                .handledBy(admission -> runs.incrementAndGet());
    }

    @Test
    void aRepeatGetsTheFirstResponseUntilTheTtlEnds() {
        site.deploy(ORDERS);
        Call first = order("k").writing("text/csv", "año").send();
        site.clock.advance(Duration.ofHours(24).minusMillis(1));

        Call repeat =
                order("\"k\"").answered(200).writing("text/plain", "other").send();

        assertThat(first.outcome()).isEqualTo("201 created");
        assertThat(first.received).asString(UTF_8).isEqualTo("tea");
        assertThat(repeat.outcome()).isEqualTo("201 replayed");
        assertThat(repeat.body).isEqualTo("año");
        assertThat(repeat.response).containsEntry("Content-Type", "text/csv");
        assertThat(runs).hasValue(1);
        site.clock.advance(Duration.ofMillis(1));
        assertThat(order("k").send().outcome()).isEqualTo("201 created");
    }

    @ParameterizedTest
    @CsvSource({
        "POST, /orders?b=2&a=1, tea, 201 replayed",
        "PUT, /orders?a=1&b=2, tea, 422 idempotency_key_reused",
        "POST, /orders/1?a=1&b=2, tea, 422 idempotency_key_reused",
        "POST, /orders?a=1&b=3, tea, 422 idempotency_key_reused",
        "POST, /orders?a=1&b=2, Tea, 422 idempotency_key_reused"
    })
    void aKeyBelongsToOneRequest(String method, String target, String body, String outcome) {
        site.deploy(ORDERS);
        order("k").send();

        assertThat(order(method, target, "k").sending(body).send().outcome()).isEqualTo(outcome);
        assertThat(runs).hasValue(1);
    }

    @Test
    void scopesCannotBeSpeltToMeet() {
        site.deploy(ORDERS);
        order("bk").with("X-Account", "a").send();

        assertThat(order("k").with("X-Account", "ab").send().outcome()).isEqualTo("201 created");
        assertThat(order("k").with("X-Account", "").send().outcome()).isEqualTo("400 idempotency_scope_missing");
    }

    @Test
    void theLenientProfileIgnoresBadKeysAndBindsOnlyResults() {
        site.deploy(ORDERS + "cupo.idempotency.orders.malformed = ignore");

        assertThat(site.get("/orders").send().outcome()).isEqualTo("200");
        assertThat(order("-k").send().outcome()).isEqualTo("201");
        assertThat(order("-k").send().outcome()).isEqualTo("201");
        assertThat(order("k").answered(504).send().status).isEqualTo(504);
        assertThat(order("k").sending("corrected").send().outcome()).isEqualTo("201 created");
    }

    @Test
    void theStrictProfileRequiresAKeyAndReplaysErrors() {
        site.deploy(STRICT);

        assertThat(site.call("POST", "/orders").send().outcome()).isEqualTo("428 idempotency_key_required");
        assertThat(order("k").answered(502).send().outcome()).isEqualTo("502 created");
        assertThat(order("k").send().outcome()).isEqualTo("502 replayed");
        assertThat(order("k").sending("other").send().outcome()).isEqualTo("409 idempotency_conflict");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-a", "a b", "a,b", "a/b", "añ", "\"\"", "\"a", "{a}"})
    void aMalformedKeyIsRefused(String key) {
        site.deploy(ORDERS);

        assertThat(order(key).send().outcome()).isEqualTo("400 idempotency_key_malformed");
    }

    @Test
    void aKeyMayHave128Characters() {
        site.deploy(ORDERS);

        assertThat(order("a._:-Z09".repeat(16)).send().status).isEqualTo(201);
        assertThat(order("a".repeat(129)).send().status).isEqualTo(400);
    }

    @Test
    void aPreflightNeedsNoKey() {
        site.deploy(STRICT);

        Call preflight = site.call("OPTIONS", "/orders")
                .with("Origin", "https://shop.example")
                .with("Access-Control-Request-Method", "POST");

        assertThat(preflight.send().status).isEqualTo(200);
    }

    @Test
    void aRepeatWaitsForTheFirstHoweverLongThatRuns() {
        site.deploy(ORDERS);
        List<Call> repeats = new ArrayList<>();

        order("k")
                .handledBy(admission -> {
                    site.clock.advance(Duration.ofHours(1));
                    repeats.add(order("k").send());
                })
                .send();

        assertThat(repeats.get(0).outcome()).isEqualTo("409 idempotency_in_progress");
        assertThat(repeats.get(0).response).containsEntry("Retry-After", "1");
        assertThat(order("k").send().outcome()).isEqualTo("201 replayed");
    }

    @Test
    void racingRepeatsRunEachHandlerOnce() {
        site.deploy(ORDERS);
        Runnable racer =
                () -> IntStream.range(0, 500).forEach(i -> order("k" + i).send());

        Stream.generate(() -> CompletableFuture.runAsync(racer, work -> new Thread(work).start()))
                .limit(4)
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(runs).hasValue(500);
    }

    @Test
    void aResponseTooLargeToKeepStillBindsItsKey() {
        site.deploy(ORDERS + "cupo.idempotency.orders.max-response = 4");
        order("fits").writing("text/plain", "1234").inPiecesOf(3).send();

        assertThat(order("over").writing("text/plain", "12345").inPiecesOf(3).send().body)
                .isEqualTo("12345");
        assertThat(order("fits").send().body).isEqualTo("1234");
        assertThat(order("over").send().outcome()).isEqualTo("409 idempotency_response_not_kept");
    }

    @Test
    void theOrderIsRatesThenSizesThenTheClaimThenTheOtherLimits() {
        site.deploy(STRICT + ONE_NEW_ORDER + """
                cupo.limit.new.paths = /orders
                cupo.limit.all.rate = 6/minute
                cupo.limit.all.paths = /orders
                cupo.size.small.paths = /orders
                cupo.size.small.body = 3
                """);

        assertThat(order("-").sending("long").send().outcome()).isEqualTo("413 body_too_large");
        assertThat(order("-").send().outcome()).isEqualTo("400 idempotency_key_malformed");
        assertThat(order("k").send().outcome()).isEqualTo("201 created");
        Call refused = order("second").send();
        assertThat(refused.body).contains("\"limit\":\"new\"");
        assertThat(refused.response).doesNotContainKey("Idempotency-Status");
        // The errors were charged, and the refusal gave its unit back.
        assertThat(order("k").send().response).containsEntry("X-RateLimit-Remaining", "2");
        assertThat(site.statuses(3, () -> order("k"))).containsExactly(201, 201, 429);
        assertThat(order("k").sending("long").send().status).isEqualTo(429);

        site.clock.advance(Duration.ofMinutes(1));
        assertThat(order("second").send().outcome()).isEqualTo("201 created");
    }

    @Test
    void aRefusalFromCodeIsNeverKept() {
        site.deploy(STRICT + ONE_NEW_ORDER + "cupo.limit.new.paths = none");
        order("first").handledBy(admission -> admission.require("new")).send();

        assertThat(order("k")
                        .handledBy(admission -> admission.require(Facts.none(), "new"))
                        .send()
                        .status)
                .isEqualTo(429);
        assertThat(order("k").send().outcome()).isEqualTo("201 created");
    }

    @Test
    void aHookAmendsTheReplayAlone() {
        ReplayHook hook = (first, request) ->
                (new String(first.body(), UTF_8) + " for " + request.get("header:X-Account")).getBytes(UTF_8);
        site.with("test.Hook", hook).deploy(ORDERS + "cupo.idempotency.orders.hook = test.Hook");

        assertThat(order("k").writing("text/plain", "tea").send().body).isEqualTo("tea");
        assertThat(order("k").send().response).doesNotContainKey("ETag");
        assertThat(order("k").send().body).isEqualTo("tea for ana");
    }

    @Test
    void theNarrowestRuleApplies() {
        site.deploy(STRICT + "cupo.idempotency.quotes.paths = /orders/quotes");

        assertThat(site.call("POST", "/orders/quotes").send().status).isEqualTo(200);
        assertThat(site.call("POST", "/orders/1").send().status).isEqualTo(428);
    }

    @Test
    void aBodyOverTheBufferIsRefusedOnlyIfItHasAKey() {
        site.deploy(ORDERS + "cupo.max-buffer = 2");

        assertThat(order("k").send().outcome()).isEqualTo("413 body_too_large");
        assertThat(site.call("POST", "/orders").sending("tea").send().status).isEqualTo(200);
    }

    @Test
    void theSampleOfFormat1IsReplayed() {
        store(site.deploy(ORDERS), Samples.read("idempotency-1.hex"));

        Call replay = order("k").send();

        assertThat(replay.outcome()).isEqualTo("201 replayed");
        assertThat(replay.response).containsEntry("Location", "/orders/1");
        assertThat(replay.body).isEqualTo("año");
    }

    @ParameterizedTest
    @CsvSource({"refuse, 503 service_unavailable", "allow, 201"})
    void aRecordOfAnotherFormatIsAFailureOfTheStore(String onFailure, String outcome) {
        byte[] record = Samples.read("idempotency-1.hex");
        record[0] = 2;
        store(site.deploy(ORDERS + "cupo.idempotency.orders.on-failure = " + onFailure), record);

        assertThat(order("k").send().outcome()).isEqualTo(outcome);
    }

    private void store(Gate gate, byte[] record) {
        gate.cupo().engine().records("memory").replace(SAMPLE_KEY, null, record, 1000, site.clock.millis());
    }

    @Test
    void everyFaultOfARuleIsReported() {
        assertThatThrownBy(() -> site.deploy("""
                        cupo.idempotency.a.remember = some
                        cupo.idempotency.a.scope = company
                        cupo.idempotency.a.on-failure = local
                        cupo.idempotency.a.requierd = true
                        cupo.idempotency.a.max-response = 2GB
                        """))
                .hasMessageContainingAll(
                        "a.paths", "a.remember", "a.scope", "a.on-failure", "a.max-response", "a.required?");
    }
}
