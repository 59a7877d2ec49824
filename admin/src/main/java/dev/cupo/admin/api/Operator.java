package dev.cupo.admin.api;

import org.jspecify.annotations.Nullable;

/**
 * An administrator.
 *
 * @param name as the container knows it; null for whoever holds the token
 */
public record Operator(@Nullable String name) {}
