package dev.cupo.http;

import org.jspecify.annotations.Nullable;

/** What a layer of the server knows about who is calling. */
public interface Identity {
    @Nullable
    String principal();

    boolean hasRole(String role);

    /** A variable of the resource's own path template, decoded. */
    default @Nullable String pathVariable(String name) {
        return null;
    }
}
