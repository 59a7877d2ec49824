package dev.cupo.policy;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The program that a policy runs in.
 *
 * @param name the namespace, unless the policy has one
 * @param dataFolder where the server keeps data that it does not clean, if there is a server
 */
public record Host(String name, @Nullable Path dataFolder) {
    /** A program that is no web application. */
    public static final Host PLAIN = new Host("default", null);

    /** The data folder where no server offers one. */
    public static Path homeFolder() {
        return Path.of(System.getProperty("user.home"), ".cupo");
    }
}
