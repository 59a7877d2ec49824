package dev.cupo.benchmarks;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Load from wrk on 16 connections. Any answer but a 2xx is an error. */
record Wrk(URI uri, List<String> options) {
    private static final Pattern RATE = Pattern.compile("Requests/sec: +([0-9.]+)");

    /** Gives each request an idempotency key of its own. */
    static final String FRESH_KEYS = """
            local run, count = os.tmpname(), 0
            os.remove(run)
            run = run:gsub("%W", "")
            function request()
              count = count + 1
              wrk.headers["Idempotency-Key"] = run .. count
              return wrk.format()
            end
            """;

    static Wrk get(URI uri) {
        return new Wrk(uri, List.of());
    }

    /** Posts JSON, after running more lines of Lua. */
    static Wrk post(URI uri, String json, String lua, Scratch folder) throws IOException {
        Path script = Files.createTempFile(folder.path(), "post", ".lua");
        Files.writeString(script, """
                wrk.method = "POST"
                wrk.headers["Content-Type"] = "application/json"
                wrk.body = [==[%s]==]
                %s
                """.formatted(json, lua));
        return new Wrk(uri, List.of("-s", script.toString()));
    }

    /** Nanoseconds for each request, over one second. */
    double nanos() throws IOException {
        List<String> command = new ArrayList<>(List.of("wrk", "-t1", "-c16", "-d1s"));
        command.addAll(options);
        command.add(uri.toString());
        Process wrk = new ProcessBuilder(command).redirectErrorStream(true).start();
        String report = new String(wrk.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        Matcher rate = RATE.matcher(report);
        if (!rate.find() || report.contains("Non-2xx")) {
            throw new IOException(report);
        }
        return 1e9 / Double.parseDouble(rate.group(1));
    }
}
