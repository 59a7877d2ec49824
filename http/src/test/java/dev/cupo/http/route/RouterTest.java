package dev.cupo.http.route;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RouterTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "/v1/docs",
                "/v1/docs/",
                "/v1//docs",
                "/v1;a=1/docs",
                "/v1/;a/docs",
                "/v1/%64ocs",
                "/v1/./docs",
                "/x/../v1/docs",
                "/../v1/docs",
                "/x/%2e%2E/v1/docs",
                "/x/..;a/v1/docs",
                "/v1%2Fdocs",
                "/v1/docs?page=2",
                "/v1/docs/%2e%2e/.."
            })
    void everySpellingOfAPathMatches(String raw) {
        assertThat(router("/v1/docs", "").match("GET", RequestPath.ofRaw(raw))).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/v1/docsX",
                "/v1/Docs",
                "/v1",
                "/v1/docs/x",
                "/v1/%2564ocs",
                "/v1/docs%3Ba",
                "/%",
                "/%zz%f",
                "",
                "*"
            })
    void anotherPathDoesNot(String raw) {
        assertThat(router("/v1/docs", "").match("GET", RequestPath.ofRaw(raw))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/v1//docs", "/v1/./docs", "/v1;a/docs", "/v1/%64ocs", "v1/docs"})
    void aPathThatTheContainerLeftAsItCameIsStillNormalised(String path) {
        assertThat(router("/v1/docs", "").match("GET", RequestPath.of(path, path)))
                .hasSize(1);
    }

    @Test
    void anAccentThatWasSavedApartFromItsLetterMatchesWhatClientsSend() {
        assertThat(router("/an\u0303o", "").match("GET", RequestPath.ofRaw("/a%C3%B1o")))
                .hasSize(1);
        assertThat(router("/an%CC%83o", "").match("GET", RequestPath.ofRaw("/an%CC%83o")))
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            /docs/d1/deliver,        d1
            /docs/%641/deliver/,     d1
            /docs/d1;v=2/deliver,    d1
            /docs/a%2fb/deliver,     a/b
            /docs/%2541/deliver,     %41
            /docs/a+%C3%B1/deliver,  a+ñ
            /docs/50%/deliver,       50%
            /docs/../deliver,        ..
            """)
    void aVariableIsDecodedOnce(String raw, String id) {
        Match<String> match = router("/docs/{id}/deliver", "")
                .match("POST", RequestPath.ofRaw(raw))
                .get(0);

        assertThat(match.variable("id")).isEqualTo(id);
        assertThat(match.variable("other")).isNull();
    }

    @Test
    void aPatternMayBeEscapedOrNot() {
        assertThat(router("/a%20b/año", "").match("GET", RequestPath.of("/a b/año", "/a%20b/a%C3%B1o")))
                .hasSize(1);
    }

    @Test
    void theContainersReadingGivesTheVariable() {
        RequestPath path = RequestPath.of("/docs/d1/x", "/docs/invented/../d1/x");

        assertThat(router("/docs/{id}/*", "").match("GET", path))
                .extracting(match -> match.variable("id"))
                .containsExactly("d1");
        assertThat(path).hasToString("/docs/d1/x");
    }

    @Test
    void aBroadPatternDoesNotHideANarrowOnesVariable() {
        List<Match<String>> matches = router("/docs/*, /docs/{id}", "").match("GET", RequestPath.ofRaw("/docs/d1"));

        assertThat(matches).extracting(match -> match.variable("id")).containsExactly("d1");
    }

    @Test
    void anExceptionHoldsOnlyInItsOwnReading() {
        Router<String> router = router("/api/*", "/api/health/*");

        assertThat(router.match("GET", RequestPath.ofRaw("/api/%68ealth/"))).isEmpty();
        assertThat(router.match("GET", RequestPath.ofRaw("/api/health/../docs")))
                .hasSize(1);
        assertThat(router.match("GET", RequestPath.ofRaw("/api/docs/../health")))
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"GET, 1", "HEAD, 1", "PUT, 1", "put, 1", "POST, 0"})
    void getIncludesHead(String method, int matches) {
        assertThat(router("GET|PUT /x", "").match(method, RequestPath.ofRaw("/x")))
                .hasSize(matches);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TOOL send         | ''        | send | 1
            TOOL send         | ''        | read | 0
            TOOL *            | ''        |      | 0
            TOOL *, TOOL send | ''        | send | 1
            TOOL *            | TOOL read | read | 0
            /*                | TOOL read | read | 0
            /*                | TOOL *    |      | 1
            /*, TOOL send     | /mcp      | send | 1
            /*, TOOL send     | /mcp      | read | 0
            """)
    void toolsMatchByName(String paths, String except, String tool, int matches) {
        assertThat(router(paths, except).match("POST", RequestPath.ofRaw("/mcp"), tool))
                .hasSize(matches);
    }

    @Test
    void aVeryDeepPathIsMatched() {
        RequestPath path = RequestPath.ofRaw("/api" + "/%61/./b/..".repeat(20_000));

        assertThat(router("/api/*/a/*", "").match("GET", path)).hasSize(1);
    }

    @Test
    void eachOfManyRoutesIsFound() {
        Router.Builder<Integer> builder = Router.builder();
        for (int i = 0; i < 1000; i++) {
            builder.add(i, patterns("/r" + i + "/{id}"), List.of());
        }
        Router<Integer> router = builder.build();

        for (int i = 0; i < 1000; i++) {
            assertThat(router.match("GET", RequestPath.ofRaw("/r" + i + "/x")))
                    .extracting(Match::value)
                    .containsExactly(i);
        }
    }

    private static Router<String> router(String paths, String except) {
        return Router.<String>builder()
                .add("limit", patterns(paths), patterns(except))
                .build();
    }

    private static List<PathPattern> patterns(String list) {
        return Arrays.stream(list.split(","))
                .filter(item -> !item.isBlank())
                .map(PathPattern::parse)
                .toList();
    }
}
