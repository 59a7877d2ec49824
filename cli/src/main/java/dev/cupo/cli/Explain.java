package dev.cupo.cli;

import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.Standing;
import dev.cupo.http.Endpoint;
import dev.cupo.http.Route;
import dev.cupo.http.WebPolicy;
import dev.cupo.http.route.Match;
import dev.cupo.http.route.Router;
import dev.cupo.jaxrs.Endpoints;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Values;
import dev.cupo.policy.Vocabulary;
import dev.cupo.servlet.Installation;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "explain", description = "Shows which limits a request meets, and why.")
@SuppressWarnings("NullAway.Init")
final class Explain implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(index = "0", paramLabel = "POLICY", description = Application.FORMS)
    Path file;

    @Parameters(index = "1", paramLabel = "METHOD", description = "Such as GET.")
    String method;

    @Parameters(index = "2", paramLabel = "PATH", description = "Relative to the context, with any query.")
    String target;

    @Parameters(index = "3..*", paramLabel = "FACT=VALUE", description = "Such as tier=pro or header:X-Api-Key=abc.")
    Map<String, String> given = new LinkedHashMap<>();

    @Override
    public Integer call() throws IOException {
        Values.require(target.startsWith("/"), "Expected a path that starts with /, not " + target);
        try (WebRoot root = WebRoot.of(file)) {
            Installation installation =
                    Application.install(root, spec.commandLine().getErr());
            List<Endpoint> endpoints = installation.endpoints();
            explain(installation.readPolicy(), endpoints);
        }
        return 0;
    }

    private void explain(WebPolicy web, List<Endpoint> endpoints) {
        Vocabulary vocabulary = web.policy().vocabulary();
        Map<String, String> stated = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        stated.put(Vocabulary.IP, "192.0.2.1");
        given.forEach((fact, value) -> stated.put(vocabulary.fact(fact), value));
        RequestLine request = new RequestLine(method.toUpperCase(Locale.ROOT), target);
        Map<String, Match<Limit>> matches =
                web.router().match(request.method(), request.path(), stated.get("tool")).stream()
                        .collect(Collectors.toMap(match -> match.value().name(), match -> match));
        Map<String, Match<Limit>> free = web.freeFor(request.method(), request.path(), stated.get("tool")).stream()
                .collect(Collectors.toMap(match -> match.value().name(), match -> match));
        Map<String, String> annotated = new HashMap<>();
        for (Endpoint endpoint :
                Endpoints.answering(endpoints, request.method(), request.path().toString())) {
            String resource = endpoint.method() + " " + endpoint.mount() + endpoint.path();
            endpoint.limits().forEach(limit -> annotated.put(limit, "@RateLimited applies it to " + resource));
        }

        List<String> met = new ArrayList<>();
        List<String> passed = new ArrayList<>();
        try (Cupo cupo = Rehearsal.of(web.policy(), InstantSource.system())) {
            for (Route route : web.routes()) {
                String name = route.limit().name();
                Match<Limit> match = matches.get(name);
                String cause = match != null ? match.pattern() + " matches" : annotated.get(name);
                if (cause == null || route.limit().mode() == Limit.Mode.OFF) {
                    passed.add(name + ": " + whyUnmatched(route, request));
                    continue;
                }
                Match<Limit> excuse = free.get(name);
                if (excuse != null) {
                    passed.add(name + ": " + excuse.pattern() + " is free, so it only shows in the headers");
                    continue;
                }
                Facts facts = Facts.of(stated).or(fact -> request.fact(fact, match));
                Reasons reasons = new Reasons(route.limit(), vocabulary, facts);
                List<Standing> standings = cupo.limiter(name).peek(facts).standings();
                if (standings.isEmpty()) {
                    passed.add(name + ": " + cause + ", but " + reasons.exemption());
                } else {
                    met.add(name + ": " + cause + "\n    " + String.join("\n    ", reasons.terms(standings.get(0))));
                }
            }
        }
        print(request.method() + " " + request.path() + " meets", met);
        print("It does not meet", passed);
    }

    private static String whyUnmatched(Route route, RequestLine request) {
        if (route.limit().mode() == Limit.Mode.OFF) {
            return "its mode is off";
        }
        if (route.paths().isEmpty()) {
            return "only an annotation or code applies it";
        }
        Router<Route> withoutExceptions =
                Router.<Route>builder().add(route, route.paths(), List.of()).build();
        return withoutExceptions.match(request.method(), request.path()).isEmpty()
                ? "none of " + route.paths() + " matches"
                : "it is left out by except " + route.except();
    }

    private void print(String heading, List<String> limits) {
        PrintWriter out = spec.commandLine().getOut();
        out.println(heading + (limits.isEmpty() ? ": none" : ":"));
        limits.forEach(limit -> out.println("  " + limit));
    }
}
