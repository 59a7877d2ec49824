package dev.cupo.http;

import dev.cupo.Facts;
import dev.cupo.http.proxy.ClientAddresses;
import dev.cupo.http.route.Match;
import dev.cupo.policy.Limit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The facts of one request, read on demand. Aliases are left to the evaluator, which must know which source gave the
 * value; {@link #withAliases} has them for everybody else.
 */
final class RequestFacts implements Facts {
    private final FactSources sources;
    private final @Nullable CallerResolver resolver;
    private Exchange exchange;
    private @Nullable Identity identity;
    private @Nullable String address;
    private @Nullable Resolution resolution;
    private List<Match<Limit>> matches = List.of();
    private @Nullable Match<Limit> focus;
    private boolean provisional;

    RequestFacts(FactSources sources, @Nullable CallerResolver resolver, Exchange exchange) {
        this.sources = sources;
        this.resolver = resolver;
        this.exchange = exchange;
    }

    /** Begins a stage that sees the request through another exchange, and has matched these limits. */
    void enter(Exchange exchange, List<Match<Limit>> matches) {
        this.exchange = exchange;
        this.matches = matches;
        forgetStaleResolution();
    }

    /** Begins a stage that knows better who is calling. */
    void identify(Identity identity) {
        this.identity = identity;
        forgetStaleResolution();
    }

    void forgetStaleResolution() {
        if (resolution != null && resolution.isStale()) {
            resolution = null;
        }
    }

    /** Begins the reading for one limit, whose own pattern then has the first say on {@code path:} facts. */
    void focus(@Nullable Match<Limit> match) {
        focus = match;
        provisional = false;
    }

    /** Whether, since {@link #focus}, a fact was absent that a later stage may know. */
    boolean wasProvisional() {
        return provisional;
    }

    @Override
    public @Nullable String get(String name) {
        FactSources.Source source = sources.of(name);
        String value = source.reader().read(this);
        if (value != null && !value.isEmpty()) {
            return value;
        }
        provisional |= source.late();
        return null;
    }

    Facts withAliases() {
        return name -> withAliases(name, this);
    }

    /** Reads a fact, or an alias from the first of its sources that is present. */
    @Nullable
    String withAliases(String name, Facts facts) {
        for (String source : sources.vocabulary().sources(name)) {
            String value = facts.get(source);
            if (value != null) {
                return value;
            }
        }
        return facts.get(name);
    }

    boolean isLate(String name) {
        return sources.of(name).late();
    }

    boolean isSupplied(String name) {
        return sources.vocabulary().supplied().contains(name);
    }

    Exchange exchange() {
        return exchange;
    }

    Identity identity() {
        return identity != null ? identity : exchange;
    }

    String address(ClientAddresses addresses) {
        if (address == null) {
            address = addresses.of(exchange.peer(), exchange::headerLines);
        }
        return address;
    }

    @Nullable
    String pathVariable(String name) {
        String value = focus == null ? null : focus.variable(name);
        if (value == null) {
            value = identity().pathVariable(name);
        }
        for (int i = 0; value == null && i < matches.size(); i++) {
            value = matches.get(i).variable(name);
        }
        return value;
    }

    /** A fact from the resolver, which is called for the first one. */
    @Nullable
    String supplied(String name) {
        if (resolver == null) {
            return null;
        }
        if (resolution == null) {
            resolution = new Resolution(resolver, this);
        }
        String value = resolution.get(name);
        provisional |= resolution.isProvisional();
        return value;
    }
}
