package dev.cupo.benchmarks;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** The tables of whole requests to real servers, beside the same WAR without Cupo. */
final class OverHttp {
    private static final String LIMIT = "cupo.limit.api.rate = 1000000000/minute\ncupo.limit.api.paths = /servlet/*\n";

    private static final String SCREENS = """
            cupo.size.lines.paths = /servlet/size
            cupo.size.lines.body = 4MB
            cupo.size.lines.array./lines = 1000000
            cupo.idempotency.orders.paths = /servlet/order
            cupo.idempotency.orders.scope = ip
            cupo.mcp.paths = /servlet/mcp
            cupo.max-buffer = 4MB
            """;

    private static final String TOOL_CALL = """
            {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"emit","arguments":%s}}""";

    private static final War PLAIN = War.plain();

    private OverHttp() {}

    static void limits(Table table) throws Exception {
        War limited = War.withCupo(LIMIT);
        War tomcats = War.withTomcatsFilter();
        table.begin("A request, ns", "With Cupo", "Without");
        try (WebServer tomcat = WebServer.tomcat(limited, PLAIN, tomcats)) {
            compare(table, "Tomcat, filter", tomcat, limited, "/servlet/hello");
            compare(table, "Tomcat, annotation", tomcat, limited, "/rest/hello");
            compare(table, "Tomcat, with its own filter in Cupo's place", tomcat, tomcats, "/servlet/hello");
        }
        try (WebServer jetty = WebServer.jetty(limited, PLAIN)) {
            compare(table, "Jetty, filter", jetty, limited, "/servlet/hello");
            compare(table, "Jetty, annotation", jetty, limited, "/rest/hello");
        }
    }

    private static void compare(Table table, String work, WebServer server, War limited, String path) throws Exception {
        Wrk with = Wrk.get(server.uri(limited, path));
        Wrk without = Wrk.get(server.uri(PLAIN, path));
        Engine.check(isLimited(with.uri()) && !isLimited(without.uri()));
        // The JIT shares two cores with the load, and each WAR has a Jersey of its own to compile.
        for (int second = 0; second < (path.startsWith("/rest") ? 9 : 4); second++) {
            with.nanos();
            without.nanos();
        }
        table.longer().row(work, with::nanos, without::nanos);
    }

    private static boolean isLimited(URI uri) throws IOException, InterruptedException {
        HttpRequest get =
                HttpRequest.newBuilder(uri).version(HttpClient.Version.HTTP_1_1).build();
        return HttpClient.newHttpClient()
                .send(get, HttpResponse.BodyHandlers.discarding())
                .headers()
                .map()
                .keySet()
                .stream()
                .anyMatch(name -> name.toLowerCase(Locale.ROOT).contains("ratelimit"));
    }

    static void bodies(Table table) throws Exception {
        table.begin(
                "A POST to Tomcat, ns", "Without Cupo", "Array maximum", "First with a key", "Replay", "MCP tool call");
        War limited = War.withCupo(LIMIT + SCREENS);
        try (WebServer tomcat = WebServer.tomcat(limited, PLAIN)) {
            for (int kilobytes : List.of(1, 256, 2560)) {
                String json = invoice(kilobytes);
                Scratch folder = tomcat.folder;
                URI order = tomcat.uri(limited, "/servlet/order");
                List<Wrk> loads = List.of(
                        Wrk.post(tomcat.uri(PLAIN, "/servlet/size"), json, "", folder),
                        Wrk.post(tomcat.uri(limited, "/servlet/size"), json, "", folder),
                        Wrk.post(order, json, Wrk.FRESH_KEYS, folder),
                        Wrk.post(order, json, bindKey(order, "key-" + kilobytes, json), folder),
                        Wrk.post(tomcat.uri(limited, "/servlet/mcp"), TOOL_CALL.formatted(json), "", folder));
                for (int second = 0; second < (kilobytes == 1 ? 3 : 1); second++) {
                    for (Wrk load : loads) {
                        load.nanos();
                    }
                }
                table.row(
                        String.format(Locale.ROOT, "%,d KB", kilobytes),
                        loads.stream()
                                .<Table.Measurement>map(load -> load::nanos)
                                .toArray(Table.Measurement[]::new));
            }
        }
    }

    /** Makes a key's first request, and returns the Lua that repeats it. */
    private static String bindKey(URI uri, String key, String json) throws IOException, InterruptedException {
        HttpRequest first = HttpRequest.newBuilder(uri)
                .version(HttpClient.Version.HTTP_1_1)
                .headers("Content-Type", "application/json", "Idempotency-Key", key)
                .POST(HttpRequest.BodyPublishers.ofString(json))
                .build();
        HttpResponse<Void> answer = HttpClient.newHttpClient().send(first, HttpResponse.BodyHandlers.discarding());
        Engine.check(answer.headers().allValues("Idempotency-Status").equals(List.of("created")));
        return "wrk.headers['Idempotency-Key'] = '" + key + "'";
    }

    private static String invoice(int kilobytes) {
        String line = "{\"item\":\"Bolt, 8 mm, zinc plated\",\"quantity\":12,\"price\":0.3500}";
        return "{\"lines\":[" + String.join(",", Collections.nCopies(kilobytes * 1024 / (line.length() + 1), line))
                + "]}";
    }
}
