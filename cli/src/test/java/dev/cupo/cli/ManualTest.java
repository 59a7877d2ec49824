package dev.cupo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.servlet.Installation;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the manual to the code. It is here because this module has every reader of properties. */
class ManualTest {
    private static final Path PROJECT = Path.of("..");
    private static final Pattern POLICY = Pattern.compile("```properties\n(.*?)```", Pattern.DOTALL);
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]+)");

    @TempDir
    Path folder;

    static List<Path> pages() throws IOException {
        try (Stream<Path> files = Files.walk(PROJECT, 3)) {
            return files.filter(file ->
                            file.toString().endsWith(".md") && !file.toString().contains("target"))
                    .toList();
        }
    }

    static List<Arguments> policies() throws IOException {
        List<Arguments> policies = new ArrayList<>();
        for (Path page : pages()) {
            POLICY.matcher(Files.readString(page))
                    .results()
                    .forEach(block -> policies.add(Arguments.of(page, block.group(1))));
        }
        return policies;
    }

    @ParameterizedTest(name = "{0} #{index}")
    @MethodSource("policies")
    void everyDocumentedPolicyLoads(Path page, String policy) throws IOException {
        String withVariablesSet = policy.replaceAll("\\$\\{\\w+}", "a-value-from-the-environment");

        assertThat(Run.of("check", Files.writeString(folder.resolve("limits.properties"), withVariablesSet))
                        .err())
                .as("%s", page)
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkLeadsToAFile(Path page) throws IOException {
        assertThat(LINK.matcher(Files.readString(page)).results().map(link -> page.resolveSibling(link.group(1))))
                .allMatch(Files::exists);
    }

    @Test
    void theReferenceHasEveryProperty() throws IOException {
        Path policy = Files.writeString(folder.resolve("limits.properties"), """
                cupo.limit.x.rate = 1/minute
                cupo.limit.x.paths = /*
                cupo.size.x.paths = /*
                cupo.size.x.body = 1KB
                cupo.idempotency.x.paths = /*
                """);
        Set<String> names = new TreeSet<>();
        try (WebRoot root = WebRoot.of(policy)) {
            Installation installation = Application.install(root, new PrintWriter(new StringWriter()));
            installation.check((settings, read) -> names.addAll(settings.knownNames()));
            installation.readPolicy();
        }
        String reference = Files.readString(PROJECT.resolve("docs/properties.md"));

        assertThat(names).hasSizeGreaterThan(50);
        assertThat(names.stream()
                        .map(name -> name.replaceFirst("^cupo\\.(limit|size|idempotency)\\.(x|<name>)\\.", "")))
                .filteredOn(name -> !reference.contains("`" + name + "`"))
                .isEmpty();
    }
}
