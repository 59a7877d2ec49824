package dev.cupo.http;

import java.util.Set;

/**
 * A resource method at one of its paths, with the limits that annotations apply to it. For adapters.
 *
 * @param mount where its application is within the context; empty for the root
 * @param path what follows the mount, such as <code>/orders/{id}</code>; empty for the mount itself
 * @param template the same, with any regular expressions
 * @param ofApplication the limits of its whole application, which are among {@code limits} unless it lifts them
 */
public record Endpoint(
        String method, String mount, String path, String template, Set<String> limits, Set<String> ofApplication) {}
