package dev.cupo.testing;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes policies briefly. */
public final class Policies {
    private Policies() {}

    /** The lines of a limit that is keyed by {@code user}, unless an attribute such as {@code key=ip} says otherwise. */
    public static String limit(String name, String... attributes) {
        boolean keyed = Stream.of(attributes).anyMatch(attribute -> attribute.startsWith("key="));
        return Stream.concat(Stream.of(attributes), keyed ? Stream.empty() : Stream.of("key=user"))
                .map(attribute -> "cupo.limit." + name + "." + attribute + "\n")
                .collect(Collectors.joining());
    }
}
