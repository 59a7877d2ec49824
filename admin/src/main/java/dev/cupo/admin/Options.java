package dev.cupo.admin;

import dev.cupo.admin.publish.PublishOptions;
import dev.cupo.policy.Policy;
import dev.cupo.policy.Settings;
import dev.cupo.policy.Values;
import org.jspecify.annotations.Nullable;

/** This module's properties. */
record Options(String path, @Nullable String role, @Nullable String token, PublishOptions publish) {
    private static final String DEFAULT_PATH = "/cupo/admin";

    static Options read(Settings settings, Policy policy) {
        Options options = new Options(
                settings.read("cupo.admin.path", PublishOptions::path, DEFAULT_PATH),
                settings.text("cupo.admin.role"),
                settings.read("cupo.admin.token", Options::token),
                PublishOptions.read(settings, policy));
        options.publish.paths().forEach((property, path) -> {
            if (options.withinAdmin(path) != null) {
                settings.fault(property, "It is under cupo.admin.path, which is " + options.path + ".");
            }
        });
        return options;
    }

    private static String token(String text) {
        Values.require(
                text.chars().allMatch(c -> c > ' ' && c <= '~'),
                "Expected ASCII letters, digits and punctuation, with no space, since it travels in a header.");
        return text;
    }

    boolean hasAdmin() {
        return role != null || token != null;
    }

    /** What follows the console's path in this one; null if it is not the console's, or there is no console. */
    @Nullable
    String withinAdmin(String requested) {
        boolean within = hasAdmin()
                && requested.startsWith(path)
                && (requested.length() == path.length() || requested.charAt(path.length()) == '/');
        return within ? requested.substring(path.length()) : null;
    }

    @Override
    public String toString() {
        return "Options for " + path;
    }
}
