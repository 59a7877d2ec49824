package dev.cupo.http;

import dev.cupo.Facts;
import dev.cupo.errors.Cause;
import dev.cupo.errors.Refusal;
import dev.cupo.http.body.RequestBody;
import dev.cupo.http.mcp.ToolCall;
import dev.cupo.http.proxy.ClientAddresses;
import dev.cupo.http.route.Match;
import dev.cupo.http.size.Sizes;
import dev.cupo.limit.Limit;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The facts of one request, read on demand. Aliases are left to the evaluator, which must know which source gave the
 * value; {@link #withAliases} has them for everybody else.
 */
final class RequestFacts implements Facts {
    private final FactSources sources;
    private final Sizes sizes;
    private final @Nullable CallerResolver resolver;
    private Exchange exchange;
    private @Nullable Identity identity;
    private @Nullable String address;
    private @Nullable Resolution resolution;
    private List<Match<Limit>> matches = List.of();
    private @Nullable Match<?> focus;
    private @Nullable RequestBody body;
    private @Nullable ToolCall toolCall;
    private boolean provisional;
    private @Nullable String ambiguousField;
    private @Nullable String ambiguousToResolver;
    private @Nullable Refusal ambiguity;

    RequestFacts(WebPolicy web, Exchange exchange) {
        this.sources = web.factSources();
        this.sizes = web.sizes();
        this.resolver = web.resolver();
        this.exchange = exchange;
    }

    /** Begins a stage that sees the request through another exchange. */
    void enter(Exchange exchange) {
        this.exchange = exchange;
    }

    /** Takes in the limits that the stage has matched. */
    void matched(List<Match<Limit>> matches) {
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
    void focus(@Nullable Match<?> match) {
        focus = match;
        provisional = false;
        ambiguousField = null;
    }

    /** How a limit's own paths match the request, if they do. */
    @Nullable
    Match<Limit> matchOf(Limit limit) {
        for (int i = 0; i < matches.size(); i++) {
            if (matches.get(i).value().name().equals(limit.name())) {
                return matches.get(i);
            }
        }
        return null;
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

    boolean isPreflight() {
        return exchange.method().equals("OPTIONS")
                && exchange.header("Origin") != null
                && exchange.header("Access-Control-Request-Method") != null;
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

    RequestBody body() {
        if (body == null) {
            body = new RequestBody(
                    name -> exchange.headerLines(name),
                    () -> exchange.entity(),
                    () -> sizes.buffer(exchange.method(), exchange.path()));
        }
        return body;
    }

    /** Absent if the request gives it several values, since there is no telling which the application will take. */
    @Nullable
    String formField(String name) {
        Map<String, List<String>> form = body().form();
        Set<String> values =
                new HashSet<>(form == null ? exchange.parameter(name) : form.getOrDefault(name, List.of()));
        if (form != null) {
            values.addAll(QueryString.all(exchange.queryString(), name));
        }
        if (values.size() > 1) {
            ambiguousField = name;
        }
        return values.size() == 1 ? values.iterator().next() : null;
    }

    /** Makes it a {@link #formFault} if, since {@link #focus}, a field was absent for having several values. */
    void refuseAmbiguity(Limit limit) {
        if (ambiguousField != null) {
            ambiguity = Refusal.builder(Cause.AMBIGUOUS_FACT, limit.reporting().label())
                    .field(ambiguousField)
                    .build();
        }
    }

    /** Why a form that a fact was sought in is refused. */
    @Nullable
    Refusal formFault() {
        return ambiguity != null || body == null ? ambiguity : body.formFault();
    }

    void callsTool(@Nullable ToolCall call) {
        toolCall = call;
        resolution = null;
    }

    @Nullable
    ToolCall toolCall() {
        return toolCall;
    }

    @Nullable
    String tool() {
        return toolCall == null ? null : toolCall.tool();
    }

    @Nullable
    String argument(String name) {
        return toolCall == null ? null : toolCall.arguments().get(name);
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
        // The resolver reads once, and what it says of a field is as doubtful for each limit that asks later.
        ambiguousToResolver = ambiguousField != null ? ambiguousField : ambiguousToResolver;
        ambiguousField = ambiguousToResolver;
        return value;
    }
}
