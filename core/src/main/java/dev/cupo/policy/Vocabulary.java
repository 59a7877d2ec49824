package dev.cupo.policy;

import dev.cupo.address.Address;
import java.text.Normalizer;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The facts that a policy may name: the built-in ones, its aliases, and those that the application supplies. */
public final class Vocabulary {
    public static final String IP = "ip";
    public static final String METHOD = "method";
    public static final String GLOBAL = "global";
    public static final String TIER = "tier";

    private static final List<String> PLAIN = List.of(IP, "principal", METHOD, "bearer", GLOBAL, "tool");
    private static final List<String> CLIENT_SENT = List.of("header", "query", "cookie", "form", "path", "argument");
    private static final List<String> TRUSTED = List.of("attribute", "role");
    private static final Pattern HEADER_NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");

    private final Set<String> supplied = new LinkedHashSet<>();
    private final Map<String, List<String>> aliases = new LinkedHashMap<>();

    Vocabulary(Settings settings) {
        List<String> names = settings.read("cupo.facts", Values::list, List.of());
        for (String name : names) {
            if (isFree(settings, "cupo.facts", name)) {
                supplied.add(name.intern());
            }
        }
        settings.offer("cupo.fact.<name>");
        Map<String, List<String>> declared = new LinkedHashMap<>();
        for (String name : settings.suffixes("cupo.fact.")) {
            String property = "cupo.fact." + name;
            if (settings.text(property) == null) {
                settings.fault(property, "Expected the facts that it stands for, such as header:X-Api-Key, bearer.");
            }
            if (isFree(settings, property, name)) {
                declared.put(name.intern(), settings.read(property, this::facts, List.of()));
            }
        }
        aliases.putAll(declared);
    }

    private boolean isFree(Settings settings, String property, String name) {
        if (!Values.isName(name)) {
            settings.fault(property, "The name of a fact is made of letters, digits, - and _.");
        } else if (PLAIN.contains(name.toLowerCase(Locale.ROOT)) || supplied.contains(name)) {
            settings.fault(property, "There is already a fact named " + name + ".");
        } else {
            return true;
        }
        return false;
    }

    /** Parses a list of facts. */
    public List<String> facts(String text) {
        return Values.list(text).stream().map(this::fact).distinct().toList();
    }

    /**
     * Parses the name of a fact. The result is interned, so that comparing it with a caller's literal is quick.
     *
     * @throws IllegalArgumentException if there is no such fact
     */
    public String fact(String text) {
        int colon = text.indexOf(':');
        if (colon >= 0) {
            return qualified(
                    text.substring(0, colon).strip().toLowerCase(Locale.ROOT),
                    text.substring(colon + 1).strip());
        }
        boolean declared = supplied.contains(text) || aliases.containsKey(text);
        String name = declared ? text : text.toLowerCase(Locale.ROOT);
        if (!declared && !PLAIN.contains(name)) {
            throw new IllegalArgumentException(
                    "No fact is named " + text + "." + Spelling.suggest(text, plainNames())
                            + " Declare the application's facts in cupo.facts, and name a header or the like in cupo.fact.<name>.");
        }
        return name.intern();
    }

    private static String qualified(String source, String name) {
        List<String> sources =
                Stream.concat(CLIENT_SENT.stream(), TRUSTED.stream()).toList();
        if (!sources.contains(source)) {
            throw new IllegalArgumentException("Expected one of " + String.join(", ", sources) + " before the colon."
                    + Spelling.suggest(source, sources));
        }
        Values.require(!name.isEmpty(), "Expected a name after " + source + ":.");
        Values.require(
                !source.equals("header") || HEADER_NAME.matcher(name).matches(),
                "Expected a header's name after header:, and a comma between facts.");
        return (source + ":" + name.replaceAll("\\h*\\|\\h*", "|")).intern();
    }

    /** The facts that can stand in a property's name. */
    public List<String> plainNames() {
        return Stream.of(supplied, aliases.keySet(), PLAIN)
                .flatMap(Collection::stream)
                .toList();
    }

    public Set<String> supplied() {
        return Collections.unmodifiableSet(supplied);
    }

    /** What an alias stands for, the first present being its value; empty for any other fact. */
    public List<String> sources(String fact) {
        return aliases.getOrDefault(fact, List.of());
    }

    /** Whether the client chooses the value, which may then be a secret, or invented. */
    public boolean isClientSent(String fact) {
        int colon = fact.indexOf(':');
        return colon >= 0
                ? CLIENT_SENT.contains(fact.substring(0, colon))
                : fact.equals("bearer") || sources(fact).stream().anyMatch(this::isClientSent);
    }

    /** The values that a request has when a policy writes this one. */
    public static List<String> spellings(String fact, String value) {
        if (fact.equals(METHOD)) {
            String method = value.toUpperCase(Locale.ROOT);
            Values.require(method.matches("[A-Z-]+"), "Expected HTTP methods, separated by commas.");
            return method.equals("GET") ? List.of("GET", "HEAD") : List.of(method);
        }
        if (fact.equals(IP)) {
            Address address = Address.parse(value);
            if (address == null) {
                throw new IllegalArgumentException(value + " is not an IP address.");
            }
            return List.of(address.toString());
        }
        // An accent that an editor saved apart from its letter looks the same, and clients send the two as one.
        return Stream.of(value, Normalizer.normalize(value, Normalizer.Form.NFC))
                .distinct()
                .toList();
    }
}
