package dev.cupo.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Laws that hold for any input. As a test, it checks them on the resources in {@code fuzz/<its simple name>}, which are
 * seeds and past findings; {@code bin/fuzz} has Jazzer look for more.
 */
public abstract class FuzzTarget {
    private static FuzzTarget fuzzed;

    protected abstract void check(byte[] input) throws Exception;

    @TestFactory
    protected final Stream<DynamicTest> holdsForEachKeptInput() throws Exception {
        Path folder = Path.of(
                getClass().getResource("/fuzz/" + getClass().getSimpleName()).toURI());
        try (Stream<Path> listing = Files.list(folder)) {
            List<Path> inputs = listing.sorted().toList();
            assertThat(inputs).isNotEmpty();
            return inputs.stream()
                    .map(input -> dynamicTest(input.getFileName().toString(), () -> check(Files.readAllBytes(input))));
        }
    }

    /** Jazzer calls this first, with the name of a subclass. */
    public static void fuzzerInitialize(String[] arguments) throws ReflectiveOperationException {
        var constructor =
                Class.forName(arguments[0]).asSubclass(FuzzTarget.class).getDeclaredConstructor();
        constructor.setAccessible(true);
        fuzzed = constructor.newInstance();
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        fuzzed.check(input);
    }
}
