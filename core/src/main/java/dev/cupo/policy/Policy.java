package dev.cupo.policy;

import dev.cupo.limit.Limit;
import dev.cupo.limit.OnFailure;
import dev.cupo.limit.PolicyException;
import dev.cupo.store.spi.StoreOptions;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * All that the evaluator needs of the properties.
 *
 * @param limits by name, in order of name
 */
public record Policy(
        Map<String, Limit> limits, Vocabulary vocabulary, StoreOptions stores, int ipv6Prefix, boolean metrics) {

    /** The sections that only a web application reads. Other programs accept them, so that one file serves both. */
    private static final List<String> WEB_SECTIONS = List.of(
            "cupo.admin",
            "cupo.clock",
            "cupo.errors",
            "cupo.headers",
            "cupo.idempotency",
            "cupo.language",
            "cupo.listeners",
            "cupo.max-buffer",
            "cupo.mcp",
            "cupo.metrics.jmx",
            "cupo.proxies",
            "cupo.publish",
            "cupo.request-id",
            "cupo.resolver",
            "cupo.size");

    /**
     * Reads and checks the policy of a program that is no web application.
     *
     * @throws PolicyException with every fault that it has
     */
    public static Policy readPlain(Settings settings) {
        Policy policy = read(settings, Host.PLAIN);
        WEB_SECTIONS.forEach(settings::ignore);
        policy.limits.keySet().forEach(limit -> settings.ignore(Declaration.PREFIX + limit + ".free"));
        settings.check();
        return policy;
    }

    /** Reads the policy, which is fit for use only if {@link Settings#check} then passes. */
    public static Policy read(Settings settings, Host host) {
        Vocabulary vocabulary = new Vocabulary(settings);
        StoreOptions stores = StoreReader.options(settings, host);
        LimitReader.Defaults defaults = new LimitReader.Defaults(
                settings.read("cupo.zone", Values::zone, ZoneOffset.UTC),
                settings.read("cupo.on-failure", Values.keyword(OnFailure.class), OnFailure.LOCAL),
                stores.location());
        Map<String, Limit> limits = new LinkedHashMap<>();
        for (Declaration declaration : Declaration.all(settings)) {
            limits.put(declaration.name(), new LimitReader(declaration, vocabulary).read(defaults));
        }
        Stream.concat(Stream.of(stores.location()), limits.values().stream().map(Limit::store))
                .forEach(store -> checkNamespace(settings, store));
        return new Policy(
                Collections.unmodifiableMap(limits),
                vocabulary,
                stores,
                settings.read("cupo.ipv6-prefix", text -> Values.number(text, 1, 128), 56L)
                        .intValue(),
                settings.read("cupo.metrics", Values::flag, true));
    }

    /** For adapters: reads a property that names a store, and that defaults to {@code cupo.store}. */
    public String readStore(Settings settings, String property) {
        String store = settings.read(property, StoreReader::location, stores.location());
        checkNamespace(settings, store);
        return store;
    }

    private static void checkNamespace(Settings settings, String store) {
        if (!store.equals(StoreOptions.MEMORY) && settings.text("cupo.namespace") == null) {
            settings.fault(
                    "cupo.namespace", "It is missing. It keeps applications apart in a store that they may share.");
        }
    }

    /**
     * The limit with this name.
     *
     * @throws IllegalArgumentException if there is none
     */
    public Limit limit(String name) {
        Limit limit = limits.get(name);
        if (limit == null) {
            throw noSuchLimit(name);
        }
        return limit;
    }

    public IllegalArgumentException noSuchLimit(String name) {
        return new IllegalArgumentException(
                "No limit is named " + name + "." + Spelling.suggest(name, limits.keySet()));
    }
}
