package dev.cupo.http;

import dev.cupo.policy.Settings;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

    /** The instance of the class that a property names, else the only one that the application offers, else null. */
    default <T> @Nullable T chosen(Settings settings, String property, Class<T> type) {
        if (settings.text(property) != null) {
            return settings.read(property, name -> named(name, type));
        }
        List<T> offered = offered(type);
        if (offered.size() > 1) {
            settings.fault(
                    property,
                    "It is missing, and the application has more than one " + type.getSimpleName() + ". Name one.");
        }
        return offered.isEmpty() ? null : offered.get(0);
    }
}
