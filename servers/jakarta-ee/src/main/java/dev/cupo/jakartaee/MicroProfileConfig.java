package dev.cupo.jakartaee;

import dev.cupo.servlet.Installation;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigProvider;
import org.eclipse.microprofile.config.ConfigValue;
import org.eclipse.microprofile.config.spi.ConfigSource;
import org.jspecify.annotations.Nullable;

/** MicroProfile Config as a source of properties. Only this class needs its API. */
final class MicroProfileConfig {
    private final Config config;

    private MicroProfileConfig(Config config) {
        this.config = config;
    }

    static void addTo(Installation installation, ClassLoader loader) {
        MicroProfileConfig source = new MicroProfileConfig(ConfigProvider.getConfig(loader));
        installation.override(source.listed());
        installation.consult(source::fromEnvironment);
    }

    /**
     * The properties that the sources name. Not the environment's: {@code CUPO_LIMIT_API_IF_MISSING} does not tell its
     * dots from its hyphens, and {@code CUPO_TOKEN} may be no property at all.
     */
    private Map<String, String> listed() {
        Map<String, String> properties = new HashMap<>();
        for (ConfigSource source : config.getConfigSources()) {
            if (!source.getName().toLowerCase(Locale.ROOT).startsWith("env")) {
                source.getPropertyNames().stream()
                        .map(name -> name.replaceFirst("^%[^.]*\\.", ""))
                        .filter(name -> name.startsWith("cupo."))
                        .forEach(name -> properties.computeIfAbsent(name, this::value));
            }
        }
        return properties;
    }

    private @Nullable String fromEnvironment(String name) {
        return System.getenv(name.replaceAll("\\W", "_").toUpperCase(Locale.ROOT)) == null ? null : value(name);
    }

    /** An expression that does not expand is left for Cupo, which reports it. */
    private @Nullable String value(String name) {
        ConfigValue value = config.getConfigValue(name);
        return value.getValue() != null ? value.getValue() : value.getRawValue();
    }
}
