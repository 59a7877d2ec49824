package dev.cupo.http;

import dev.cupo.http.proxy.ClientAddresses;
import dev.cupo.policy.Vocabulary;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** For the name of each fact, how it is read from a request. A name is parsed once. */
final class FactSources {
    /** A resolver could make names out of what clients send, so only so many are remembered. */
    private static final int MOST_NAMES = 4096;

    private static final String BEARER = "Bearer";

    /** Reads one fact. */
    interface Reader {
        @Nullable
        String read(RequestFacts request);
    }

    /**
     * How a fact is read.
     *
     * @param late whether a later stage of the request may know it better
     */
    record Source(Reader reader, boolean late) {}

    private final Vocabulary vocabulary;
    private final ClientAddresses addresses;
    private final Map<String, Source> sources = new ConcurrentHashMap<>();

    FactSources(Vocabulary vocabulary, ClientAddresses addresses) {
        this.vocabulary = vocabulary;
        this.addresses = addresses;
    }

    Vocabulary vocabulary() {
        return vocabulary;
    }

    ClientAddresses addresses() {
        return addresses;
    }

    Source of(String name) {
        Source source = sources.get(name);
        if (source == null) {
            source = compile(name);
            if (sources.size() < MOST_NAMES) {
                sources.put(name, source);
            }
        }
        return source;
    }

    private Source compile(String name) {
        if (vocabulary.supplied().contains(name)) {
            return early(request -> request.supplied(name));
        }
        int colon = name.indexOf(':');
        String argument = name.substring(colon + 1);
        return switch (colon < 0 ? name : name.substring(0, colon + 1)) {
            case "ip" -> early(request -> request.address(addresses));
            case "method" -> early(request -> request.exchange().method().toUpperCase(Locale.ROOT));
            case "global" -> early(request -> name);
            case "bearer" -> early(request -> bearer(request.exchange().header("Authorization")));
            case "header:" -> early(request -> request.exchange().header(argument));
            case "query:" ->
                early(request -> QueryString.first(request.exchange().queryString(), argument));
            case "cookie:" -> early(request -> request.exchange().cookie(argument));
            case "form:" -> early(request -> request.formField(argument));
            case "tool" -> early(RequestFacts::tool);
            case "argument:" -> early(request -> request.argument(argument));
            case "path:" -> late(request -> request.pathVariable(argument));
            case "attribute:" -> late(request -> request.exchange().attribute(argument));
            case "principal" -> late(request -> request.identity().principal());
            case "role:" -> late(firstRole(List.of(argument.split("\\|", -1))));
            default -> early(request -> null);
        };
    }

    private static Source early(Reader reader) {
        return new Source(reader, false);
    }

    private static Source late(Reader reader) {
        return new Source(reader, true);
    }

    private static Reader firstRole(List<String> roles) {
        return request -> {
            for (String role : roles) {
                if (request.identity().hasRole(role)) {
                    return role;
                }
            }
            return null;
        };
    }

    private static @Nullable String bearer(@Nullable String authorization) {
        if (authorization == null) {
            return null;
        }
        boolean isBearer = authorization.length() > BEARER.length()
                && authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())
                && Character.isWhitespace(authorization.charAt(BEARER.length()));
        return isBearer ? authorization.substring(BEARER.length()).strip() : null;
    }
}
