package dev.cupo.benchmarks;

import dev.cupo.http.CallerResolver;
import dev.cupo.http.Components;
import dev.cupo.http.Deployment;
import dev.cupo.http.Duty;
import dev.cupo.http.Gate;
import dev.cupo.http.Passage;
import dev.cupo.http.Reply;
import dev.cupo.policy.Host;
import dev.cupo.policy.Sources;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A request's way through paths, facts, decision, headers and error body, with one feature at a given size. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class HttpLayer {
    private static final String LIMIT = "cupo.limit.api.rate = 1000000000/minute\ncupo.limit.api.paths = /api/*\n";
    private static final String SPENT = LIMIT.replace("1000000000", "1");

    @Param("routes")
    public String feature;

    @Param("10")
    public int size;

    private Gate gate;
    private String[] paths = {"/api/resource-0/42"};
    private Map<String, String> headers = Map.of();
    private int next;

    @Setup
    public void start() {
        CallerResolver resolver = request -> name -> request.get("bearer");
        Components components = new Components() {
            @Override
            public <T> T named(String className, Class<T> type) {
                return type.cast(resolver);
            }
        };
        Sources sources = new Sources(path -> null, path -> null).add(Map.of("cupo.properties", policy()));
        gate = Gate.start(sources, new Deployment(Host.PLAIN, components, Thread::new, List.of(), false));
        request();
        Engine.check(request() < 0 == feature.startsWith("errors"));
    }

    private String policy() {
        switch (feature) {
            case "routes", "busy routes" -> {
                paths = IntStream.range(0, feature.equals("routes") ? size : 10)
                        .mapToObj(n -> "/api/resource-%04d/42".formatted(n))
                        .toArray(String[]::new);
                Collections.shuffle(Arrays.asList(paths), new Random(1));
                return each(
                        "cupo.limit.l%1$d.rate = 1000000000/minute\ncupo.limit.l%1$d.paths = GET /api/resource-%1$04d/{id}\n");
            }
            case "limits" -> {
                return each(LIMIT.replace("limit.api", "limit.l%1$d"));
            }
            case "proxies" -> {
                headers = Map.of("X-Forwarded-For", "198.51.100.7" + each(", 10.0.1.%d"));
                return LIMIT + "cupo.proxies = private";
            }
            case "resolver" -> {
                headers = Map.of("Authorization", "Bearer " + "t".repeat(size));
                return LIMIT + "cupo.facts = company\ncupo.resolver = Callers\ncupo.limit.api.key = company";
            }
            case "plans" -> {
                headers = Map.of("X-Plan", "plan-1");
                return LIMIT + "cupo.fact.plan = header:X-Plan\n"
                        + each("cupo.limit.api.quota.plan.plan-%d = unlimited\n");
            }
            default -> {
                return SPENT + "cupo.errors = " + feature.replace("errors ", "") + "\ncupo.limit.api.message = "
                        + "Wait {retry_after} s. ".repeat(size);
            }
        }
    }

    private String each(String format) {
        return IntStream.range(0, size).mapToObj(format::formatted).collect(Collectors.joining());
    }

    @TearDown
    public void stop() {
        gate.close();
    }

    /** Negative for a refusal. */
    @Benchmark
    public int request() {
        next = next + 1 == paths.length ? 0 : next + 1;
        BareExchange exchange = new BareExchange(paths[next], headers);
        Passage passage = gate.open(exchange);
        Reply refusal = passage.enter(exchange, limit -> true, Duty.LIMITS).orElse(null);
        passage.settle(refusal == null ? 200 : refusal.status());
        return refusal == null ? exchange.written : -refusal.body().length;
    }
}
