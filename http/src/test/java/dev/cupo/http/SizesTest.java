package dev.cupo.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SizesTest {
    private static final String TOO_MANY = "422 too_many_items";
    private static final String UNREADABLE = "400 unreadable_body";

    @RegisterExtension
    final Site site = new Site();

    @BeforeEach
    void deploy() {
        site.deploy("""
                cupo.size.api.paths = /api/*
                cupo.size.api.except = /api/uploads
                cupo.size.api.body = 1KB
                cupo.size.api.query.pageSize = 100
                cupo.size.notes.paths = /api/notes
                cupo.size.notes.body = 10
                cupo.size.notes.status = 400
                cupo.size.notes.code = long_note
                cupo.size.invoices.paths = /invoices
                cupo.size.invoices.array./lines = 2
                cupo.size.invoices.array./lines/*/taxRates = 1
                cupo.size.invoices.array./ = 3
                cupo.max-buffer = 100KB
                """);
    }

    private Call post(String path) {
        return site.call("POST", path);
    }

    private String invoice(String json) {
        return post("/invoices").sending(json).send().outcome();
    }

    @Test
    void aDeclaredLengthIsJudgedWithoutReading() throws IOException {
        InputStream body = new ByteArrayInputStream(new byte[1025]);

        Call call = post("/api").streaming(body).with("Content-Length", "1025").send();

        assertThat(call.outcome()).isEqualTo("413 body_too_large");
        assertThat(body.available()).isEqualTo(1025);
        assertThat(post("/api").sending(new byte[1024]).send().received).hasSize(1024);
        assertThat(post("/api/uploads").sending(new byte[1025]).send().status).isEqualTo(200);
    }

    @Test
    void aChunkedBodyIsReadToTheFirstByteTooManyWhateverItDeclares() throws IOException {
        InputStream body = new ByteArrayInputStream(new byte[5000]);

        Call call = post("/api")
                .streaming(body)
                .with("Transfer-Encoding", "chunked")
                .with("Content-Length", "1")
                .send();

        assertThat(call.outcome()).isEqualTo("413 body_too_large");
        assertThat(body.available()).isEqualTo(5000 - 1025);
        assertThat(post("/api")
                        .streaming(new ByteArrayInputStream(new byte[1024]))
                        .send()
                        .received)
                .hasSize(1024);
    }

    @Test
    void theSmallestMaximumRefusesInItsOwnWords() {
        assertThat(post("/api/notes").sending("eleven long").send().outcome()).isEqualTo("400 long_note");
    }

    @ParameterizedTest
    @CsvSource({
        "pageSize=100, 200",
        "pageSize=all&other=500, 200",
        "pageSize=101, 422",
        "pageSize=1&pageSize=101, 422",
        "page%53ize=%31%30%31, 422",
        "pageSize=+101, 422",
        "pageSize=100.5, 422",
        "pageSize=1e999999999, 422",
        "pageSize=0x1F4, 422",
        "pageSize=18446744073709551617, 422",
        "pageSize=%D9%A9%D9%A9%D9%A9, 422"
    })
    void aQueryValueIsJudgedHoweverItIsSpelt(String query, int status) {
        assertThat(site.get("/api?" + query).send().status).isEqualTo(status);
    }

    @Test
    void anArrayIsNamedByItsOwnPointer() {
        Call call = post("/invoices")
                .sending("{\"lines\":[{\"taxRates\":[1]},{\"taxRates\":[1,2]}]}")
                .send();

        assertThat(call.outcome()).isEqualTo(TOO_MANY);
        assertThat(call.body).contains("/lines/1/taxRates");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{\"lines\":[{\"taxRates\":[1]},{\"taxRates\":[[1,2,3]]}]}",
                "{\"other\":[1,2,3,4],\"deep\":{\"lines\":[1,2,3]},\"lines\":\"1,2,3\"}",
                "[1,2,3]",
                "{\"lines\":[1,2",
                "{\"lines\": nope}",
                "/* note */ {'lines':[1]}",
                "a,b,c,d,e\n1,2,3,4,5"
            })
    void theApplicationGetsWhatHasNoArrayTooLongThoughItBeMalformed(String body) {
        assertThat(post("/invoices").sending(body).send().received)
                .asString(UTF_8)
                .isEqualTo(body);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[1,2,3,4]",
                "{\"lines\":[1,2,3",
                "{\"lines\":[1,2,3]} trailing",
                "{\"l\\u0069nes\":[1,2,3]}",
                "{\"lines\":[1,2],\"lines\":[3]}",
                "{} {\"lines\":[1,2,3]}",
                "\uFEFF{\"lines\":[1,2,3]}",
                "{lines:[+1,NaN,01,],}"
            })
    void anArrayIsCountedInEveryDialect(String body) {
        assertThat(invoice(body)).isEqualTo(TOO_MANY);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"a\":bare,\"lines\":[1,2,3]}",
                "/* note */ {'lines':[1,2,3]}",
                "{\"a\":/*,\"lines\":[1,2,3]}",
                "{\"a\":/*,\"lines\":[1,2,3],\"b\":*/1}",
                "{\"lines\"=>[1;2;3]}",
                ")]}'\n{\"lines\":[1,2,3]}"
            })
    void aFaultThatCouldHideAnArrayIsRefused(String body) {
        assertThat(invoice(body)).isEqualTo(UNREADABLE);
    }

    @Test
    void noDamageBeforeALongArrayLetsItPass() {
        Random random = new Random(5);
        String damage = "\"\\{}[],:/*'#xe-. \n\0";
        for (int i = 0; i < 2000; i++) {
            StringBuilder value = new StringBuilder();
            random.ints(1 + random.nextInt(3), 0, damage.length()).forEach(at -> value.append(damage.charAt(at)));
            String body = "{\"note\":" + value + "\n,\"lines\":[1,2,3,4]}";

            assertThat(invoice(body)).as(body).isIn(TOO_MANY, UNREADABLE);
        }
    }

    @ParameterizedTest
    @CsvSource({"UTF-16LE, ''", "UTF-32BE, ''", "UTF-16, ;charset=utf-16", "IBM037, ;charset=IBM037"})
    void anArrayIsCountedInAnyCharset(String charset, String declared) {
        Call call = post("/invoices")
                .with("Content-Type", "application/json" + declared)
                .sending("{\"lines\":[1,2,3]}".getBytes(Charset.forName(charset)));

        assertThat(call.send().outcome()).isEqualTo(TOO_MANY);
    }

    @Test
    void aDeclaredCharsetHidesNothingFromAnApplicationThatIgnoresIt() {
        // In Shift_JIS this letter ends with the byte of a backslash, which in UTF-8 escapes the quote after it.
        Call call = post("/invoices")
                .with("Content-Type", "application/json;charset=Shift_JIS")
                .sending("[\"ソ\",\",1,2,3,4]\"]".getBytes(Charset.forName("Shift_JIS")));

        assertThat(call.send().outcome()).isEqualTo(TOO_MANY);
    }

    @Test
    void aCompressedBodyIsCountedWithinTheBufferAndHandedOnAsItCame() throws IOException {
        byte[] fits = gzip("{\"lines\":[1,2]}");

        assertThat(encoded("gzip", fits).received).isEqualTo(fits);
        assertThat(encoded("gzip", gzip("{\"lines\":[1,2,3]}")).outcome()).isEqualTo(TOO_MANY);
        assertThat(encoded("gzip", gzip(" ".repeat(200_000))).outcome()).isEqualTo("413 body_too_large");
        assertThat(encoded("gzip", new byte[] {1, 2}).outcome()).isEqualTo(UNREADABLE);
        assertThat(encoded("br", fits).status).isEqualTo(415);
    }

    private Call encoded(String encoding, byte[] body) {
        return post("/invoices")
                .with("Content-Encoding", encoding)
                .sending(body)
                .send();
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    @Test
    void whatIsParsedHasTheStatedBounds() {
        assertThat(invoice("[".repeat(200) + "]".repeat(200))).isEqualTo("200");
        assertThat(invoice("[".repeat(201) + "]".repeat(201))).isEqualTo(UNREADABLE);
        assertThat(invoice("[" + "1".repeat(1000) + "]")).isEqualTo("200");
        assertThat(invoice("[" + "1".repeat(1001) + "]")).isEqualTo(UNREADABLE);
        assertThat(invoice("{\"" + "n".repeat(50_100) + "\":1}")).isEqualTo(UNREADABLE);
        assertThat(invoice(" ".repeat(100 * 1024 + 1))).isEqualTo("413 body_too_large");
    }

    @Test
    void everyFaultOfARuleIsReported() {
        assertThatThrownBy(() -> site.deploy("""
                        cupo.size.a.body = 1.5MB
                        cupo.size.a.array.lines = 2
                        cupo.size.a.query.limit = many
                        cupo.size.b.paths = /b
                        """))
                .hasMessageContainingAll("a.paths", "a.body", "a.array.lines", "a.query.limit", "b.body");
    }
}
