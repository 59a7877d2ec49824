package dev.cupo.http;

import java.util.List;

/** Provides the application's own classes: its resolver, listeners, body style and so on. */
public interface Components {

    /**
     * The instance of a class that a property names; the same one each time.
     *
     * @throws IllegalArgumentException with a sentence that says why there is none
     */
    <T> T named(String className, Class<T> type);

    /** The instances that the application offers with no property, such as its CDI beans. */
    default <T> List<T> offered(Class<T> type) {
        return List.of();
    }
}
