package dev.cupo.redis;

import static dev.cupo.testing.Policies.limit;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.testing.Threads;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;

/** An application in a JVM of its own, which takes a line of orders and answers with a line. */
final class Application implements AutoCloseable {
    static final String POLICY = "cupo.on-failure=refuse\n"
            + limit("address", "rate=100000/hour", "key=ip", "window=anchored")
            + limit("company", "rate=100000/20s", "key=company", "quota.company.small=150")
            + limit("key", "rate=100/hour")
            + limit("slots", "concurrent=3", "lease=2s");

    private final Process process;
    private final BufferedReader answers;

    Application(String url, String namespace, Duration skew) throws IOException {
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Application.class.getName(),
                        url,
                        namespace,
                        skew.toString())
                .redirectErrorStream(true)
                .start();
        answers = process.inputReader(UTF_8);
    }

    void order(String order) throws IOException {
        process.getOutputStream().write((order + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    long answer() throws IOException {
        return Long.parseLong(answers.readLine());
    }

    /** Ends it as kill -9 does. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }

    /** Answers 0 when it is ready, and then how many calls each order got: "hold" slots, or a company's name. */
    public static void main(String[] arguments) {
        try (Cupo cupo = Cupo.builder()
                .property("cupo.store", arguments[0])
                .property("cupo.namespace", arguments[1])
                .clock(Clock.offset(Clock.systemUTC(), Duration.parse(arguments[2])))
                .properties("cupo.store.timeout=10s\ncupo.facts=user, company\n" + POLICY)
                .build()) {
            System.out.println(0);
            new BufferedReader(new InputStreamReader(System.in, UTF_8))
                    .lines()
                    .forEach(order -> System.out.println(order.equals("hold") ? hold(cupo) : flood(cupo, order)));
        }
    }

    private static long hold(Cupo cupo) {
        return Threads.race(
                5,
                1,
                thread -> cupo.limiter("slots").acquire(Facts.of("user", "ana")).allowed());
    }

    /** Four users of the company, from two addresses. */
    private static long flood(Cupo cupo, String company) {
        Limiter limiter = cupo.limiter("address", "company", "key");
        return Threads.race(
                8,
                150,
                thread -> limiter.acquire(Facts.of("company", company, "user", company + thread / 2)
                                .with("ip", "192.0.2." + thread % 2))
                        .allowed());
    }
}
