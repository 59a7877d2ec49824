package dev.cupo.examples.quickstart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.examples.launcher.Launcher;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The program that {@code bin/serve quickstart} runs, in a process of its own and with no store folder named. */
@Timeout(120)
class ServeIT {
    @TempDir
    Path example;

    @Test
    void eachStartPrintsAConsoleWithANewTokenAndKeepsAMonthlyCount() throws Exception {
        Path target = Files.createDirectory(example.resolve("target"));
        Files.copy(Path.of(System.getProperty("example.war")), target.resolve("example.war"));
        Files.copy(Path.of("try.txt"), example.resolve("try.txt"));

        String earlierToken;
        try (Served first = serve()) {
            earlierToken = first.token();
            assertThat(first.get("/cupo/admin", earlierToken).body()).contains("<title>Cupo</title>");
            assertThat(first.get("/cupo/admin/api/limits", earlierToken).body()).contains("greetings", "roll");
            assertThat(first.get("/limits", "none").body()).contains("5 requests per month");
            assertThat(first.remainingAfterACall()).isEqualTo(4);
            assertThat(first.remainingAfterACall()).isEqualTo(3);
        }

        try (Served second = serve()) {
            assertThat(second.get("/cupo/admin/api/limits", earlierToken).statusCode())
                    .isEqualTo(401);
            assertThat(second.get("/cupo/admin/api/limits", second.token()).statusCode())
                    .isEqualTo(200);
            assertThat(second.remainingAfterACall()).isEqualTo(2);
        }
    }

    private Served serve() throws IOException {
        ProcessBuilder launcher = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Dcupo.limit.greetings.rate=5/month",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Launcher.class.getName(),
                        example.toString(),
                        "0")
                .redirectErrorStream(true);
        launcher.environment().remove("CUPO_ADMIN_TOKEN");
        Process process = launcher.start();
        String console = process.inputReader()
                .lines()
                .filter(line -> line.contains("/cupo/admin"))
                .findFirst()
                .orElseThrow();
        return new Served(process, URI.create(console.strip()));
    }

    private record Served(Process process, URI console) implements AutoCloseable {
        String token() {
            return console.getFragment().substring("token=".length());
        }

        HttpResponse<String> get(String path, String bearer) throws IOException, InterruptedException {
            HttpRequest request = HttpRequest.newBuilder(console.resolve(path))
                    .header("Authorization", "Bearer " + bearer)
                    .build();
            return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
        }

        long remainingAfterACall() throws IOException, InterruptedException {
            return get("/api/hello", "none")
                    .headers()
                    .firstValueAsLong("X-RateLimit-Remaining")
                    .orElseThrow();
        }

        @Override
        public void close() {
            process.destroy();
            process.onExit().join();
        }
    }
}
