package dev.cupo.admin.api;

import dev.cupo.AuditEntry;
import dev.cupo.Counter;
import dev.cupo.Cupo;
import dev.cupo.admin.reply.Problem;
import dev.cupo.admin.reply.Replies;
import dev.cupo.errors.JsonObject;
import dev.cupo.http.Endpoint;
import dev.cupo.http.Gate;
import dev.cupo.http.Reply;
import dev.cupo.store.StoreException;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Routes the requests under {@code api/}, and turns what goes wrong into a status. */
public final class Api {
    private static final String LIMITS = "limits/";

    /** By method and path, in which {@code *} is a limit's name. */
    private final Map<String, Function<Call, JsonObject>> endpoints = new TreeMap<>();

    private final Cupo cupo;

    /** Starts to watch the engine, and does so until that is closed. */
    public Api(Gate gate, Supplier<List<Endpoint>> resources) {
        cupo = gate.cupo();
        Refused refused = new Refused(cupo);
        cupo.addListener(refused);
        LimitEndpoints limits = new LimitEndpoints(gate, resources, History.start(cupo));
        KeyEndpoints keys = new KeyEndpoints(cupo, refused);
        OverrideEndpoints overrides = new OverrideEndpoints(cupo);
        endpoints.put("GET limits", limits::list);
        endpoints.put("GET limits/*", limits::one);
        endpoints.put("GET limits/*/usage", call -> keys.usage(call.limit(), call.parameters()));
        endpoints.put(
                "POST limits/*/usage",
                call -> keys.usage(call.limit(), call.form("facts").facts()));
        endpoints.put("GET limits/*/heaviest", keys::heaviest);
        endpoints.put("POST limits/*/reset", call -> keys.amend(call, AuditEntry.Action.RESET, Counter::reset));
        endpoints.put("POST limits/*/pardon", call -> keys.amend(call, AuditEntry.Action.PARDON, Counter::pardon));
        endpoints.put("GET refusals", call -> keys.refused(call, true));
        endpoints.put("GET shadow-refusals", call -> keys.refused(call, false));
        endpoints.put("GET overrides", overrides::list);
        endpoints.put("POST overrides", overrides::set);
        endpoints.put("POST overrides/remove", overrides::remove);
        endpoints.put("GET audit", overrides::audit);
        endpoints.put("GET health", new Health(gate)::report);
    }

    /**
     * Answers an administrator.
     *
     * @param path what follows {@code api/}
     * @throws Problem in the place of any other answer than 200
     */
    public Reply answer(String path, HttpServletRequest request, Operator operator) {
        String limit = path.startsWith(LIMITS) ? path.split("/", -1)[1] : "";
        String pattern = limit.isEmpty() ? path : LIMITS + "*" + path.substring(LIMITS.length() + limit.length());
        Function<Call, JsonObject> endpoint = endpoint(request.getMethod(), pattern);
        if (!limit.isEmpty() && !cupo.limits().containsKey(limit)) {
            throw new Problem(
                    404,
                    String.valueOf(cupo.engine().policy().noSuchLimit(limit).getMessage()));
        }
        try {
            return Replies.json(
                    200, endpoint.apply(new Call(request, operator, limit)).toJson());
        } catch (IllegalArgumentException e) {
            throw new Problem(400, String.valueOf(e.getMessage()));
        } catch (StoreException e) {
            throw new Problem(503, "The store does not answer: " + e.getMessage()).with("Retry-After", "1");
        }
    }

    private Function<Call, JsonObject> endpoint(String method, String pattern) {
        Function<Call, JsonObject> endpoint = endpoints.get((method.equals("HEAD") ? "GET" : method) + " " + pattern);
        if (endpoint != null) {
            return endpoint;
        }
        String allowed = Stream.of("GET", "POST")
                .filter(other -> endpoints.containsKey(other + " " + pattern))
                .collect(Collectors.joining(", "));
        throw allowed.isEmpty()
                ? new Problem(404, "There is no such endpoint. There are: " + String.join(", ", endpoints.keySet()))
                : new Problem(405, "Use " + allowed + ".").with("Allow", allowed);
    }
}
