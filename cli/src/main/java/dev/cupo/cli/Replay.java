package dev.cupo.cli;

import dev.cupo.http.Route;
import dev.cupo.http.WebPolicy;
import dev.cupo.http.route.RequestPath;
import dev.cupo.limit.Condition;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Values;
import dev.cupo.policy.Vocabulary;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "replay", description = "Runs access logs through a policy, and suggests quotas.")
@SuppressWarnings("NullAway.Init")
final class Replay implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(index = "0", paramLabel = "POLICY", description = Application.FORMS)
    Path file;

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "LOG",
            description = "In the common or combined format, in any order: plain, .gz, or - for standard input.")
    List<Path> logs;

    @Option(
            names = "--context",
            paramLabel = "PATH",
            description = "The context path, if the log's paths start with one.")
    String context = "";

    @Option(
            names = "--fact",
            paramLabel = "FACT=SOURCE",
            description = "Takes a fact from one that the log has: company=principal.")
    Map<String, String> borrowed = new LinkedHashMap<>();

    @Option(
            names = "--top",
            paramLabel = "N",
            description = "How many refused keys to list for each limit (default: 10).")
    int top = 10;

    @Override
    public Integer call() throws IOException {
        WebPolicy web = Application.read(file, spec.commandLine().getErr());
        Vocabulary vocabulary = web.policy().vocabulary();
        Map<String, String> facts = new HashMap<>();
        borrowed.forEach((fact, source) -> facts.put(vocabulary.fact(fact), vocabulary.fact(source)));
        facts.values()
                .forEach(source ->
                        Values.require(LogEntry.mayHave(source), "An access log does not have " + source + "."));
        Values.require(top >= 0, "Expected --top to be 0 or more.");
        context = ("/" + context).replaceAll("/+", "/").replaceFirst("/$", "");

        try (Simulation simulation = new Simulation(web, facts);
                Logs merged = new Logs(spec.commandLine().getErr())) {
            merged.read(logs, line -> replay(line, simulation));
            simulation.finish();
            PrintWriter out = spec.commandLine().getOut();
            merged.print(out);
            Values.require(
                    !merged.wereUnreadable(),
                    "Expected the common or the combined format, in UTF-8. The name of a gzipped log ends in .gz.");
            if (simulation.metNothing()) {
                out.println(
                        "No request meets a rate. If the log's paths start with a context path, give it as --context");
            }
            Predicate<String> isGiven = fact -> facts.containsKey(fact) || LogEntry.mayHave(fact);
            Predicate<String> isInLog =
                    isGiven.or(alias -> vocabulary.sources(alias).stream().anyMatch(isGiven));
            web.routes().forEach(route -> report(route, simulation, isInLog, out));
        }
        return 0;
    }

    private void replay(Logs.Line line, Simulation simulation) {
        String target = line.entry().request().target();
        if (target.startsWith(context)
                && (target.length() == context.length() || "/?;".indexOf(target.charAt(context.length())) >= 0)) {
            simulation.run(line, RequestPath.ofRaw(target.substring(context.length())));
        }
    }

    private void report(Route route, Simulation simulation, Predicate<String> isInLog, PrintWriter out) {
        Limit limit = route.limit();
        out.println();
        out.println(limit.name() + ": " + Wording.allowance(limit, limit.quota().base()));
        if (route.paths().isEmpty() || limit.mode() == Limit.Mode.OFF) {
            out.println("  Not replayed: it is off, or only an annotation or code applies it");
        } else if (!limit.kind().isRate()) {
            out.println("  Not replayed: a log does not say how long units were held");
        } else {
            Limit.Scope scope = limit.scope();
            Stream<String> tested = Stream.concat(scope.when().stream(), scope.unless().stream())
                    .map(Condition::fact);
            Stream.of(scope.key().stream(), tested, limit.quota().byFact().keySet().stream())
                    .flatMap(named -> named)
                    .distinct()
                    .filter(isInLog.negate())
                    .forEach(fact -> out.println("  A log does not have " + fact
                            + ", so it is absent. --fact can take it from one that is there"));
            simulation.about(limit).print(out, top);
        }
    }
}
