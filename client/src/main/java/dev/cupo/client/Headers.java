package dev.cupo.client;

import org.jspecify.annotations.Nullable;

/** The headers of a request or a response, whatever library holds them. */
@FunctionalInterface
interface Headers {

    /** The lines with this name, in any case, joined by commas; null if there are none. */
    @Nullable
    String get(String name);
}
