package dev.cupo.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.store.spi.StoreOptions;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Reads where counters live. */
final class StoreReader {
    private static final List<String> SCHEMES =
            List.of("redis", "rediss", "redis-sentinel", "rediss-sentinel", "redis-cluster", "rediss-cluster");
    private static final List<String> KEYWORDS = List.of(StoreOptions.MEMORY, "jcache");
    private static final Duration DEFAULT_TIMEOUT = Duration.ofMillis(250);

    private StoreReader() {}

    static StoreOptions options(Settings settings, Host host) {
        String named = settings.text("cupo.namespace");
        String namespace = named != null ? named : host.name();
        Path folder = host.dataFolder();
        if (folder == null && named != null) {
            folder = Host.homeFolder();
        }
        String directory = settings.text("cupo.store.dir");
        return new StoreOptions(
                settings.read("cupo.store", StoreReader::location, StoreOptions.MEMORY),
                namespace,
                settings.read("cupo.secret", text -> text, namespace),
                directory == null
                        ? folder == null ? null : folder.resolve(folderName(namespace))
                        : directory.equalsIgnoreCase("none") ? null : settings.read("cupo.store.dir", Path::of),
                settings.read("cupo.store.max-keys", text -> Values.number(text, 1, Integer.MAX_VALUE)),
                settings.text("cupo.store.provider"),
                settings.text("cupo.store.uri"),
                settings.read("cupo.store.timeout", Values::duration, DEFAULT_TIMEOUT));
    }

    private static String folderName(String namespace) {
        return URLEncoder.encode(namespace, UTF_8).replace(".", "%2E").replace("*", "%2A");
    }

    static String location(String text) {
        int end = text.indexOf("://");
        String head = (end < 0 ? text : text.substring(0, end)).toLowerCase(Locale.ROOT);
        Values.require(
                (end < 0 ? KEYWORDS : SCHEMES).contains(head),
                "Expected memory, jcache, or a URL that starts with " + String.join("://, ", SCHEMES) + "://.");
        return end < 0 ? head : head + text.substring(end);
    }
}
