package dev.cupo.http.route;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.testing.FuzzTarget;
import java.util.HexFormat;
import java.util.List;

/** The input is a pattern, a line end and a path. A pattern matches something, and no spelling of a path escapes it. */
class PathFuzzTest extends FuzzTarget {
    private static final PathPattern ALL = PathPattern.parse("/*");

    @Override
    protected void check(byte[] input) {
        String[] lines = new String(input, UTF_8).split("\n", 2);
        String path = lines.length == 2 ? lines[1].split("\\?", 2)[0] : "/";
        assertThat(match(ALL, path)).hasSize(1);

        PathPattern pattern;
        try {
            pattern = PathPattern.parse(lines[0]);
        } catch (IllegalArgumentException e) {
            assertThat(e).hasMessageContaining("is not a path pattern: ");
            return;
        }
        PathPattern again = PathPattern.parse(pattern.toString());
        assertThat(again.segments()).isEqualTo(pattern.segments());
        assertThat(again.covers(pattern) && pattern.covers(again)).isTrue();
        assertThat(match(pattern, example(pattern))).hasSize(1);

        for (Match<String> match : match(pattern, path)) {
            assertThat(pattern.variables())
                    .allSatisfy(name -> assertThat(match.variable(name)).isNotNull());
            assertThat(List.of(path + "/", path.replace("/", "//"), path.replaceAll("(?<=[^/.])/", ";a=1/")))
                    .allSatisfy(spelling -> assertThat(match(pattern, spelling)).hasSize(1));
        }
    }

    private static List<Match<String>> match(PathPattern pattern, String path) {
        String method = pattern.methods().stream().findFirst().orElse("POST");
        return Router.<String>builder()
                .add("limit", List.of(pattern), List.of())
                .build()
                .match(method, RequestPath.ofRaw(path), pattern.tool());
    }

    /** With every byte escaped. */
    private static String example(PathPattern pattern) {
        return pattern.segments().stream()
                .map(segment -> segment instanceof Segment.Literal literal ? Escapes.decode(literal.text()) : "x")
                .map(word -> HexFormat.of().withPrefix("%").formatHex(word.getBytes(UTF_8)))
                .collect(joining("/", "/", ""));
    }
}
