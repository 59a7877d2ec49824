package dev.cupo.admin.api;

import dev.cupo.errors.JsonObject;
import dev.cupo.policy.Values;
import dev.cupo.store.spi.StoreOptions;

/** Whose figures an answer holds. */
enum Scope {
    SERVER,
    CLUSTER,
    CACHE;

    /** Of what is kept in the store at this location. A cache may be this process's alone, or not. */
    static Scope of(String location) {
        return location.startsWith("redis") ? CLUSTER : location.equals(StoreOptions.MEMORY) ? SERVER : CACHE;
    }

    JsonObject mark(JsonObject json) {
        return json.with("scope", Values.word(this));
    }
}
