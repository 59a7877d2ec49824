package dev.cupo.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Random;

/** The command line's replay of a log in the combined format, in a 512 MB heap, start-up included. */
final class Replaying {
    private static final String POLICY = """
            cupo.limit.api.rate = 100/minute
            cupo.limit.api.paths = /api/*
            cupo.limit.writes.rate = 1000/day
            cupo.limit.writes.paths = POST /api/*
            """;

    private Replaying() {}

    static void measure(Table table) throws Exception {
        table.begin("Replaying an access log, ns a line", "1,000,000 lines", "10,000,000 lines");
        try (Scratch folder = new Scratch()) {
            Path policy = Files.writeString(folder.path().resolve("limits.properties"), POLICY);
            Path shorter = write(folder.path().resolve("shorter.log"), 1_000_000);
            Path longer = write(folder.path().resolve("longer.log"), 10_000_000);
            table.shorter()
                    .row(
                            "Two limits, 100,000 addresses",
                            () -> replay(policy, shorter, 1_000_000),
                            () -> replay(policy, longer, 10_000_000));
        }
    }

    /** 200 lines a second, most of them from a few addresses. */
    private static Path write(Path log, int lines) throws IOException {
        Random random = new Random(1);
        try (Writer out = Files.newBufferedWriter(log)) {
            for (int second = 0; second < lines / 200; second++) {
                String time =
                        String.format(Locale.ROOT, "%02d:%02d:%02d", second / 3600, second / 60 % 60, second % 60);
                for (int line = 0; line < 200; line++) {
                    int client = (int) Math.pow(100_000, random.nextDouble());
                    out.write("10." + (client >> 16) + "." + (client >> 8 & 255) + "." + (client & 255)
                            + " - - [04/Jan/2027:" + time + " +0000] \"" + (line % 5 == 0 ? "POST" : "GET")
                            + " /api/orders/" + random.nextInt(1_000_000)
                            + " HTTP/1.1\" 200 512 \"-\" \"curl/8.5.0\"\n");
                }
            }
        }
        return log;
    }

    private static double replay(Path policy, Path log, int lines) throws IOException {
        long start = System.nanoTime();
        Process cli = new ProcessBuilder(
                        Trial.JAVA,
                        "-Xmx512m",
                        "-jar",
                        "cli/target/cupo.jar",
                        "replay",
                        policy.toString(),
                        log.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        String read = String.format(Locale.ROOT, "%,d lines, of which 0 could not be read", lines);
        Engine.check(cli.inputReader().lines().toList().contains(read));
        return (double) (System.nanoTime() - start) / lines;
    }
}
