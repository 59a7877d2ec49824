package dev.cupo.jaxrs;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** The properties of a limit that an annotation declares. */
final class InPlace {
    private InPlace() {}

    /** By attribute, such as {@code rate}; empty if the annotation only names other limits. */
    static Map<String, String> attributes(RateLimited limit) {
        Map<String, String> attributes = new TreeMap<>();
        for (String property : limit.properties()) {
            String[] parts = property.split("=", 2);
            attributes.put(parts[0].strip(), parts.length == 2 ? parts[1].strip() : "");
        }
        BiConsumer<String, Object> put = (attribute, value) -> {
            String text = value.toString();
            if (!text.isEmpty() && !text.equals(String.valueOf(RateLimited.UNSET))) {
                attributes.put(attribute, text);
            }
        };
        put.accept("like", limit.like());
        put.accept("rate", limit.rate());
        put.accept("window", limit.window());
        put.accept("burst", limit.burst());
        put.accept("zone", limit.zone());
        put.accept("concurrent", limit.concurrent());
        put.accept("capacity", limit.capacity());
        put.accept("key", String.join(", ", limit.key()));
        put.accept("if-missing", limit.ifMissing());
        put.accept("cost", limit.cost());
        put.accept("count", limit.count());
        put.accept("charge", limit.charge());
        put.accept("mode", limit.mode());
        put.accept("ban", limit.ban());
        put.accept("order", limit.order());
        put.accept("advertise", limit.advertise());
        put.accept("retry-after", limit.retryAfter());
        put.accept("status", limit.status());
        put.accept("code", limit.code());
        put.accept("type", limit.type());
        put.accept("label", limit.label());
        put.accept("message", limit.message());
        // An annotation that says nothing at all declares a limit with no rate, which is then reported as such.
        if (!attributes.isEmpty() || !limit.name().isEmpty() || limit.value().length == 0) {
            attributes.putIfAbsent("paths", "none");
            attributes.putIfAbsent("except", "");
        }
        return attributes;
    }
}
