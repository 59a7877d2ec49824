package dev.cupo.examples.emissions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.cupo.examples.testkit.Batch;
import dev.cupo.examples.testkit.Client;
import dev.cupo.examples.testkit.Deployment;
import dev.cupo.examples.testkit.Reply;
import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EmissionsIT {
    /** Trusts this process as a proxy, so that a test can speak for another address. */
    @AutoClose
    private static final Deployment API = Deployment.start(Map.of("cupo.proxies", "127.0.0.1"));

    private static final String LINE = "{\"valor\":10}";
    private static final String DRAFT = draft("any");
    private static final String LIST = "/v1/comprobantes?porPagina=1";
    private static final String RUC = "/v1/ruc/1790000001001";

    private static final Client NOBODY = API.client();
    private static final Client TILL = NOBODY.bearer("tienda_caja");
    private static final Client WEB = NOBODY.bearer("tienda_web");
    private static final Client ERP = NOBODY.bearer("tienda_erp");
    private static final Client WHOLESALER = NOBODY.bearer("mayorista_caja");
    private static final Client IMPOSTOR = NOBODY.bearer("revocado");

    @BeforeEach
    void letEveryWindowEnd() {
        // An odd length, so that no window starts on the clock's minute.
        API.clock().advance(Duration.ofMinutes(5).plusMillis(7_300));
    }

    static Stream<Arguments> limits() {
        String mail = "/v1/comprobantes/" + emit(WEB).text("/id") + "/correo";
        List<Client> tokens = new ArrayList<>(List.of(TILL, WEB, ERP));
        Supplier<Reply> inTurn = () -> {
            Collections.rotate(tokens, 1);
            return emit(tokens.get(0));
        };
        return Stream.of(
                limit("Este token agotó sus 60 solicitudes por minuto", 60, 60, () -> TILL.get(LIST)),
                limit("Este token agotó sus 20 emisiones por minuto", 20, 60, () -> emit(TILL)),
                limit("Esta empresa agotó sus 40 emisiones por minuto", 40, 60, inTurn),
                limit("Este token agotó sus 10 correos por minuto", 10, 60, () -> TILL.post(mail)),
                limit("Este token agotó sus 20 consultas de RUC por minuto", 20, 60, () -> TILL.get(RUC)),
                limit(
                        "Esta dirección IP agotó sus 60 solicitudes públicas por minuto",
                        60,
                        60,
                        () -> NOBODY.get("/v1/catalogos/tipos")),
                limit(
                        "Esta dirección IP agotó sus 60 solicitudes sin token por minuto",
                        60,
                        60,
                        () -> NOBODY.get(LIST)),
                limit(
                        "Esta dirección IP agotó sus 20 intentos con un token inválido cada 5 minutos",
                        20,
                        300,
                        () -> IMPOSTOR.get(LIST)));
    }

    private static Arguments limit(String message, int quota, int seconds, Supplier<Reply> call) {
        return arguments(message, quota, seconds, call);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("limits")
    void line1_eachLimitAdmitsItsQuotaInAWindowAnchoredAtTheFirstRequest(
            String message, int quota, int seconds, Supplier<Reply> call) {
        spend(3, call);
        API.clock().advance(Duration.ofSeconds(seconds - 18));
        spend(quota - 3, call);

        Reply refusal = call.get();
        assertThat(refusal.status()).isEqualTo(429);
        assertThat(refusal.number("Retry-After")).isEqualTo(18);
        assertShows(refusal, quota, 0, 18);
        assertThat(refusal.text("/error/mensaje")).isEqualTo(message + ". Reintenta en 18 segundos.");

        API.clock().advance(Duration.ofSeconds(18).minusMillis(1));
        assertThat(call.get().status()).isEqualTo(429);
        API.clock().advance(Duration.ofMillis(1));
        spend(quota, call);
    }

    @Test
    void line1_anEmissionCountsInThreeLimitsAtOnce() {
        String id = emit(TILL).text("/id");
        assertThat(TILL.post("/v1/notas-credito", DRAFT).status()).isEqualTo(201);
        assertThat(TILL.post("/v1/retenciones", "{\"lineas\":[" + LINE + "]}").status())
                .isEqualTo(201);

        assertShows(TILL.post("/v1/comprobantes/" + id + "/reprocesar"), 20, 16, 60);
        assertShows(TILL.get(LIST), 60, 55, 60);
        spend(20, () -> emit(WEB));
        assertShows(emit(ERP), 40, 15, 60);
    }

    @Test
    void line1_aRefusalByOneLimitSpendsNoneOfTheOthers() {
        spend(20, () -> emit(TILL));
        spend(20, () -> TILL.get(RUC));

        assertThat(emit(TILL).status()).isEqualTo(429);
        assertThat(TILL.get(RUC).status()).isEqualTo(429);

        assertShows(TILL.get(LIST), 60, 19, 60);
        spend(20, () -> emit(WEB));
    }

    @ParameterizedTest
    @CsvSource({
        "400, application/json, application/json, {",
        "406, application/json, application/xml, {}",
        "415, text/plain, application/json, {}",
        "422, application/json, application/json, {}"
    })
    void line2_aRejectedEmissionCounts(int status, String type, String accept, String body) {
        Client careless = TILL.header("Content-Type", type).header("Accept", accept);

        for (int remaining = 19; remaining >= 0; remaining--) {
            Reply rejection = careless.post("/v1/facturas", body);
            assertThat(rejection.status()).isEqualTo(status);
            assertShows(rejection, 20, remaining, 60);
        }

        assertThat(emit(TILL).status()).isEqualTo(429);
    }

    @Test
    void line3_aTokenInTheUrlCountsAsNoToken() {
        spend(30, () -> NOBODY.get(LIST));
        spend(30, () -> NOBODY.get(LIST + "&token=tienda_caja"));

        assertThat(NOBODY.get(LIST).status()).isEqualTo(429);
        assertThat(NOBODY.get(LIST + "&access_token=tienda_caja").status()).isEqualTo(429);
        assertShows(TILL.get(LIST), 60, 59, 60);
    }

    @Test
    void line3_theLimitsByAddressBlockNeitherAValidTokenNorAnotherAddress() {
        spend(60, () -> NOBODY.get(LIST));
        spend(20, () -> NOBODY.bearer(UUID.randomUUID().toString()).get(LIST));
        assertThat(NOBODY.get(LIST).status()).isEqualTo(429);
        assertThat(IMPOSTOR.get(LIST).status()).isEqualTo(429);

        assertThat(emit(TILL).status()).isEqualTo(201);
        assertThat(NOBODY.get("/v1/openapi.json").status()).isEqualTo(200);
        assertThat(NOBODY.header("X-Forwarded-For", "192.0.2.7").get(LIST).status())
                .isEqualTo(401);
        assertThat(IMPOSTOR.header("X-Forwarded-For", "192.0.2.7").get(LIST).status())
                .isEqualTo(401);
    }

    @Test
    void line4_theHeadersShowTheLimitNearestExhaustion() {
        assertShows(TILL.get(RUC), 20, 19, 60);
        API.clock().advance(Duration.ofSeconds(10));
        assertShows(emit(TILL), 20, 19, 60);
        spend(45, () -> TILL.get(LIST));

        assertShows(emit(TILL), 60, 12, 50);
        assertShows(TILL.get(RUC), 60, 11, 50);
    }

    @Test
    void line4_publicRoutesAndErrorsHaveTheHeaders() {
        assertShows(NOBODY.get("/v1/openapi.json"), 60, 59, 60);
        assertShows(TILL.get("/v1/catalogos/formas-pago"), 60, 58, 60);

        List<Reply> missing =
                List.of(NOBODY.get("/v1/catalogos/ninguno"), TILL.get("/v1/ninguna-ruta"), TILL.get("/v1/ruc/0"));

        assertThat(missing).extracting(Reply::status).containsOnly(404);
        assertShows(missing.get(0), 60, 57, 60);
        assertShows(missing.get(1), 60, 59, 60);
        assertShows(missing.get(2), 20, 19, 60);
    }

    @Test
    void line4_aRequestWithNoUsableTokenGetsNoHeaders() {
        List<Reply> replies = List.of(
                NOBODY.get(RUC), emit(IMPOSTOR), NOBODY.get(RUC + "?token=tienda_caja"), TILL.get(RUC + "?token=x"));

        assertThat(replies).extracting(Reply::status).containsExactly(401, 401, 400, 400);
        assertThat(replies.get(2).text("/error/codigo")).isEqualTo("TOKEN_EN_URL");
        assertThat(replies).allSatisfy(reply -> assertThat(reply.toString()).doesNotContainIgnoringCase("ratelimit"));
    }

    @Test
    void line5_aRefusalHasASpanishBodyWhateverTheCallerSpeaks() {
        spend(20, () -> emit(TILL));
        API.clock().advance(Duration.ofSeconds(59));

        Reply refusal = emit(TILL.header("Accept-Language", "en").header("X-Request-Id", "pedido-7"));

        assertThat(refusal.header("Content-Type")).startsWith("application/json");
        assertThat(refusal.body()).isEqualTo("""
                {"error":{"codigo":"LIMITE_EXCEDIDO",\
                "mensaje":"Este token agotó sus 20 emisiones por minuto. Reintenta en 1 segundo.",\
                "campo":null,"detalles":[],"requestId":"pedido-7"}}""");
    }

    @Test
    void line6_aBodyMayHave256KilobytesAndNoMore() {
        String largest = DRAFT + " ".repeat(256 * 1024 - DRAFT.length());
        byte[] tooLarge = (largest + " ").getBytes(UTF_8);

        assertThat(TILL.post("/v1/facturas", largest).status()).isEqualTo(201);
        assertThat(List.of(
                        BodyPublishers.ofByteArray(tooLarge),
                        BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(tooLarge))))
                .allSatisfy(body -> {
                    Reply refusal = TILL.send("POST", "/v1/facturas", body);
                    assertThat(refusal.status()).isEqualTo(413);
                    assertThat(refusal.text("/error/codigo")).isEqualTo("CUERPO_DEMASIADO_GRANDE");
                });
    }

    @ParameterizedTest(name = "{1} of {0}")
    @CsvSource(delimiter = '|', textBlock = """
            facturas      | items               | 200 | {"items":[%s]}
            notas-credito | items               | 200 | {"items":[%s]}
            facturas      | detallesAdicionales | 3   | {"items":[{"valor":1},{"valor":1,"detallesAdicionales":[%s]}]}
            facturas      | infoAdicional       | 14  | {"items":[{"valor":1}],"infoAdicional":[%s]}
            facturas      | pagos               | 10  | {"items":[{"valor":1}],"pagos":[%s]}
            retenciones   | lineas              | 20  | {"lineas":[%s]}
            """)
    void line6_eachListHasAMaximum(String kind, String field, int most, String template) {
        String full = String.join(",", Collections.nCopies(most, LINE));

        assertThat(TILL.post("/v1/" + kind, template.formatted(full)).status()).isEqualTo(201);
        Reply refusal = TILL.post("/v1/" + kind, template.formatted(full + "," + LINE));

        assertThat(refusal.status()).isEqualTo(422);
        assertThat(refusal.text("/error/campo")).endsWith(field);
        assertShows(refusal, 20, 18, 60);
    }

    @Test
    void line6_aPageHasAtMostAHundredDocuments() {
        assertThat(TILL.get("/v1/comprobantes?porPagina=100").status()).isEqualTo(200);

        Reply refusal = TILL.get("/v1/comprobantes?porPagina=101");

        assertThat(refusal.status()).isEqualTo(422);
        assertThat(refusal.text("/error/campo")).isEqualTo("porPagina");
    }

    @Test
    void line7_aRepeatWithTheSameKeyAfterARefusalCreatesTheDocumentOnce() {
        Client careful = TILL.header("Idempotency-Key", "venta-42");
        Supplier<Reply> sale = () -> careful.post("/v1/facturas", draft("venta-42"));
        spend(20, () -> emit(TILL));

        Reply refusal = sale.get();
        assertThat(refusal.status()).isEqualTo(429);
        assertThat(references("venta-42")).isEmpty();
        API.clock().advance(Duration.ofSeconds(refusal.number("Retry-After")));
        Reply created = sale.get();
        Reply replayed = sale.get();

        assertThat(created.status()).isEqualTo(201);
        assertThat(replayed.header("Idempotency-Status")).isEqualTo("replayed");
        assertThat(replayed.body()).isEqualTo(created.body());
        assertThat(references("venta-42")).hasSize(1);
    }

    @Test
    void line8_aCompanysRaiseReachesItsTokensAndNobodyElses() {
        assertShows(WHOLESALER.get(LIST), 180, 179, 60);
        assertShows(WHOLESALER.get(RUC), 60, 59, 60);
        String id = emit(WHOLESALER).text("/id");
        assertShows(WHOLESALER.post("/v1/comprobantes/" + id + "/correo"), 30, 29, 60);
        spend(59, () -> emit(WHOLESALER));
        assertShows(emit(WHOLESALER), 60, 0, 60);
        spend(60, () -> emit(NOBODY.bearer("mayorista_web")));

        assertThat(emit(NOBODY.bearer("mayorista_erp")).text("/error/mensaje"))
                .startsWith("Esta empresa agotó sus 120 emisiones");
        assertShows(emit(TILL), 20, 19, 60);
    }

    @ParameterizedTest(name = "pacing: {0}")
    @ValueSource(booleans = {true, false})
    void theClientEmitsThreeTimesTheQuotaOnceEachAndIsNeverRefusedIfItPaces(boolean pacing) throws Exception {
        String prefix = "lote-" + pacing + "-";
        List<String> items = IntStream.range(0, 60).mapToObj(i -> prefix + i).toList();

        Batch batch = Batch.post(
                API,
                TILL,
                "/v1/facturas",
                items.stream().map(EmissionsIT::draft).toList(),
                pacing);

        assertThat(batch.replies()).extracting(Reply::status).containsOnly(201);
        assertThat(references(prefix)).isEqualTo(items);
        assertThat(batch.retries()).isEqualTo(pacing ? 0 : 2);
        assertThat(batch.took()).isEqualTo(Duration.ofMinutes(2));
    }

    private static String draft(String reference) {
        return "{\"referencia\":\"" + reference + "\",\"items\":[" + LINE + "]}";
    }

    private static Reply emit(Client caller) {
        return caller.post("/v1/facturas", DRAFT);
    }

    /** The references of the shop's documents that start so, in the order of emission. */
    private static List<String> references(String prefix) {
        return Stream.iterate(1, page -> page + 1)
                .map(page ->
                        ERP.get("/v1/comprobantes?porPagina=100&pagina=" + page).json())
                .takeWhile(page -> page.isArray() && !page.isEmpty())
                .flatMap(page -> page.findValuesAsString("referencia").stream())
                .filter(reference -> reference.startsWith(prefix))
                .toList();
    }

    private static void spend(int times, Supplier<Reply> call) {
        assertThat(Stream.generate(call).limit(times)).extracting(Reply::status).isSubsetOf(200, 201, 400, 401);
    }

    private static void assertShows(Reply reply, long limit, long remaining, long reset) {
        assertThat(Stream.of("Limit", "Remaining", "Reset").map(name -> reply.number("RateLimit-" + name)))
                .as("%s", reply)
                .containsExactly(limit, remaining, reset);
    }
}
