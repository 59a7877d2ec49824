package dev.cupo.http;

import dev.cupo.Facts;
import dev.cupo.Listener;
import dev.cupo.Verdict;
import dev.cupo.address.AddressRanges;
import dev.cupo.errors.ErrorBodies;
import dev.cupo.errors.Refusal;
import dev.cupo.http.idempotency.IdempotencyRules;
import dev.cupo.http.mcp.McpEndpoints;
import dev.cupo.http.proxy.ClientAddresses;
import dev.cupo.http.route.Match;
import dev.cupo.http.route.RequestPath;
import dev.cupo.http.route.Router;
import dev.cupo.http.size.Sizes;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Policy;
import dev.cupo.policy.Settings;
import dev.cupo.policy.Values;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A whole policy, checked and compiled: the limits, and how a web application applies and reports them. */
public final class WebPolicy {
    private final Policy policy;
    private final List<Route> routes;
    private final Router<Limit> router;
    private final @Nullable Router<Limit> freeRouter;
    private final FactSources factSources;
    private final @Nullable CallerResolver resolver;
    private final RateHeaders headers;
    private final Refusals refusals;
    private final Sizes sizes;
    private final IdempotencyRules idempotency;
    private final McpEndpoints mcp;
    private final Set<String> addressLimits;
    private final boolean screens;
    private final boolean hasResources;
    private final InstantSource clock;
    private final List<Listener> listeners;
    private final boolean jmx;
    private final Bypasses bypasses = new Bypasses();

    private WebPolicy(Settings settings, Deployment deployment) {
        Components components = deployment.components();
        policy = Policy.read(settings, deployment.host());
        routes = RouteReader.read(settings, policy, deployment);
        Router.Builder<Limit> builder = Router.builder();
        routes.stream()
                .filter(route -> route.limit().mode() != Limit.Mode.OFF)
                .forEach(route -> builder.add(route.limit(), route.paths(), route.except()));
        router = builder.build();
        freeRouter = freeRouter(routes);
        factSources = new FactSources(policy.vocabulary(), addresses(settings));
        resolver = components.chosen(settings, "cupo.resolver", CallerResolver.class);
        headers = RateHeaders.read(settings);
        refusals = Refusals.read(settings, policy.vocabulary(), components);
        sizes = new Sizes(settings);
        idempotency = new IdempotencyRules(settings, policy, components, deployment.hasResources());
        mcp = new McpEndpoints(settings);
        addressLimits = AddressLimits.among(routes, policy.vocabulary(), !idempotency.isEmpty());
        screens = !(sizes.isEmpty() && idempotency.isEmpty() && mcp.isEmpty());
        hasResources = deployment.hasResources();
        clock = Objects.requireNonNullElse(
                settings.read("cupo.clock", name -> components.named(name, InstantSource.class)),
                InstantSource.system());
        listeners = listeners(settings, components);
        jmx = settings.read("cupo.metrics.jmx", Values::flag, policy.metrics());
    }

    /**
     * Reads and checks a policy.
     *
     * @throws dev.cupo.limit.PolicyException with every fault that it has
     */
    public static WebPolicy read(Settings settings, Deployment deployment) {
        WebPolicy web = new WebPolicy(settings, deployment);
        deployment.checks().forEach(check -> check.accept(settings, web.policy));
        settings.check();
        return web;
    }

    private static @Nullable Router<Limit> freeRouter(List<Route> routes) {
        Router.Builder<Limit> builder = Router.builder();
        routes.forEach(route -> builder.add(route.limit(), route.free(), List.of()));
        return routes.stream().allMatch(route -> route.free().isEmpty()) ? null : builder.build();
    }

    private static ClientAddresses addresses(Settings settings) {
        String header = settings.read("cupo.proxies.header", text -> {
            Values.require(
                    Values.isName(text), "Expected the name of one header, such as X-Forwarded-For or Forwarded.");
            return text;
        });
        return new ClientAddresses(
                settings.read(
                        "cupo.proxies", text -> AddressRanges.parse(Values.list(text)), AddressRanges.parse(List.of())),
                Objects.requireNonNullElse(header, "X-Forwarded-For"));
    }

    private static List<Listener> listeners(Settings settings, Components components) {
        List<Listener> named = settings.read(
                "cupo.listeners",
                text -> Values.list(text).stream()
                        .map(name -> components.named(name, Listener.class))
                        .toList(),
                List.of());
        return Stream.concat(named.stream(), components.offered(Listener.class).stream())
                .distinct()
                .toList();
    }

    public Policy policy() {
        return policy;
    }

    /** One for each limit, in order of name. */
    public List<Route> routes() {
        return routes;
    }

    /** Finds the limits of a request, but for those that are off. */
    public Router<Limit> router() {
        return router;
    }

    /** What an operator should know about this policy, a sentence each. */
    public List<String> advice() {
        return Advice.on(this);
    }

    public ClientAddresses clientAddresses() {
        return factSources.addresses();
    }

    /** The names of the rate headers, each with its style as {@code cupo.headers} writes it. */
    public Map<String, String> headerStyles() {
        return headers.stylesByName();
    }

    public ErrorBodies errorBodies() {
        return refusals.bodies();
    }

    /** The refusal of a call that is part of no request. */
    public RefusedException refusal(Verdict verdict, Facts facts) {
        return new RefusedException(verdict, refusals.reply(Refusals.describe(verdict), facts));
    }

    /** What a limit answers once its base quota is spent, for documents that describe it. */
    public Refusal typicalRefusal(Limit limit) {
        return Refusals.typical(limit);
    }

    /** The limits for which a request is free. */
    public List<Match<Limit>> freeFor(String method, RequestPath path, @Nullable String tool) {
        return freeRouter == null ? List.of() : freeRouter.matchInEveryReading(method, path, tool);
    }

    /** Whether a limit is one of the {@link AddressLimits}. */
    boolean isByAddress(String limit) {
        return addressLimits.contains(limit);
    }

    Bypasses bypasses() {
        return bypasses;
    }

    FactSources factSources() {
        return factSources;
    }

    @Nullable
    CallerResolver resolver() {
        return resolver;
    }

    RateHeaders headers() {
        return headers;
    }

    Refusals refusals() {
        return refusals;
    }

    Sizes sizes() {
        return sizes;
    }

    IdempotencyRules idempotency() {
        return idempotency;
    }

    McpEndpoints mcp() {
        return mcp;
    }

    /** Whether there is any rule of sizes, idempotency or MCP. */
    boolean screens() {
        return screens;
    }

    boolean hasResources() {
        return hasResources;
    }

    InstantSource clock() {
        return clock;
    }

    boolean jmx() {
        return jmx;
    }

    List<Listener> listeners() {
        return listeners;
    }
}
