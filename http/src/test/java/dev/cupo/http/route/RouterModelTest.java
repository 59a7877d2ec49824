package dev.cupo.http.route;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Compares the router with a model that turns each pattern into a regular expression. */
class RouterModelTest {
    private static final List<String> METHODS = List.of("GET", "HEAD", "POST", "PUT");

    record Rule(List<String> paths, List<String> except) {
        boolean applies(String method, String path) {
            return paths.stream().anyMatch(pattern -> matches(pattern, method, path))
                    && except.stream().noneMatch(pattern -> matches(pattern, method, path));
        }
    }

    @Property(seed = "1", tries = 500)
    void aRuleAppliesIfItDoesInEitherReading(
            @ForAll("rules") List<Rule> rules,
            @ForAll("methods") String method,
            @ForAll("paths") String routed,
            @ForAll("paths") String raw) {
        Router.Builder<Integer> builder = Router.builder();
        for (int i = 0; i < rules.size(); i++) {
            builder.add(i, parse(rules.get(i).paths()), parse(rules.get(i).except()));
        }
        Router<Integer> router = builder.build();

        for (String sent : List.of(routed, raw)) {
            List<Integer> expected = IntStream.range(0, rules.size())
                    .filter(i ->
                            rules.get(i).applies(method, routed) || rules.get(i).applies(method, sent))
                    .boxed()
                    .toList();
            for (String spelling :
                    List.of(sent, sent + "/", sent.replace("a", "%61").replace("/", "/;v=1//"))) {
                assertThat(router.match(method, RequestPath.of(routed, spelling)))
                        .extracting(Match::value)
                        .isEqualTo(expected);
            }
        }
    }

    @Property(seed = "2", tries = 300)
    void coveringIsMatchingAllThatTheOtherDoes(@ForAll("patterns") String one, @ForAll("patterns") String other) {
        // If any request tells two patterns apart, one of these does.
        String path = other.substring(other.indexOf('/'));
        String stem = path.endsWith("/*") ? path.substring(0, path.length() - 2) : path;
        boolean covers = IntStream.range(0, 5)
                .mapToObj(depth -> stem.replace("*", "z") + "/z".repeat(depth))
                .allMatch(request -> METHODS.stream()
                        .allMatch(method -> !matches(other, method, request) || matches(one, method, request)));

        assertThat(PathPattern.parse(one).covers(PathPattern.parse(other))).isEqualTo(covers);
    }

    @Property(seed = "3", tries = 300)
    void noPathEscapesTheRoot(@ForAll("oddPaths") String raw) {
        Router<String> router = Router.<String>builder()
                .add("all", parse(List.of("/*")), List.of())
                .build();

        assertThat(router.match("GET", RequestPath.ofRaw(raw))).hasSize(1);
        assertThat(router.match("GET", RequestPath.of(raw, raw))).hasSize(1);
    }

    private static boolean matches(String pattern, String method, String path) {
        String regex =
                pattern.replaceAll("/\\*$", "(/.+)?").replace("*", "[^/]+").replace("GET", "(GET|HEAD)");
        return (method + " " + path).matches(pattern.startsWith("/") ? "\\w+ " + regex : regex);
    }

    private static List<PathPattern> parse(List<String> patterns) {
        return patterns.stream().map(PathPattern::parse).toList();
    }

    @Provide
    Arbitrary<List<Rule>> rules() {
        return Combinators.combine(
                        patterns().list().ofMaxSize(3), patterns().list().ofMaxSize(2))
                .as(Rule::new)
                .list()
                .ofMaxSize(6);
    }

    @Provide
    Arbitrary<String> patterns() {
        return Combinators.combine(Arbitraries.of("", "", "GET ", "HEAD ", "POST "), joined(1, 3, "/a", "/ab", "/*"))
                .as(String::concat);
    }

    @Provide
    Arbitrary<String> methods() {
        return Arbitraries.of(METHODS);
    }

    @Provide
    Arbitrary<String> paths() {
        return joined(0, 4, "/a", "/ab", "/c");
    }

    @Provide
    Arbitrary<String> oddPaths() {
        return joined(0, 10, "/", ".", "..", "%", "%2", "%2F", "%ff", "%00", ";", "?", "\\", "ñ", "a");
    }

    private static Arbitrary<String> joined(int min, int max, String... parts) {
        return Arbitraries.of(parts).list().ofMinSize(min).ofMaxSize(max).map(list -> String.join("", list));
    }
}
