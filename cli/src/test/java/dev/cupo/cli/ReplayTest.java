package dev.cupo.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
    private static final String TWO_A_MINUTE = "cupo.limit.api.rate = 2/minute\ncupo.limit.api.paths = /api/*\n";

    @TempDir
    Path folder;

    private static String line(String host, String user, String time, String path, int status) {
        return "%s - %s [04/Jan/2027:12:%s +0100] \"GET %s HTTP/1.1\" %d 17".formatted(host, user, time, path, status);
    }

    private static String lines(int count, String host, String time) {
        return (line(host, "-", time, "/api/x", 200) + "\n").repeat(count);
    }

    private Run replay(String policy, String log, String... options) throws IOException {
        return replay(policy, Files.writeString(folder.resolve("access.log"), log), options);
    }

    private Run replay(String policy, Path log, String... options) throws IOException {
        List<Object> arguments =
                new ArrayList<>(List.of("replay", Files.writeString(folder.resolve("limits.properties"), policy), log));
        arguments.addAll(List.of(options));
        return Run.of(arguments.toArray());
    }

    @Test
    void itReportsWhoIsRefusedOnTheLogsOwnClock() throws IOException {
        String log = lines(3, "192.0.2.1", "00:00")
                + lines(2, "192.0.2.2", "00:30")
                + lines(1, "192.0.2.1", "00:59")
                + lines(2, "192.0.2.1", "01:00");

        assertThat(replay(TWO_A_MINUTE, log).out()).isEqualTo("""
                8 lines, of which 0 could not be read

                api: 2 per minute, sliding
                  8 requests from 2 keys
                  2 refused (25.00%), from 1 key
                             2  192.0.2.1
                  A quota of 4 lets 99% of keys through, and 4 lets 99.9%
                """);
    }

    @Test
    void aFreePathIsNotCharged() throws IOException {
        String log = lines(3, "192.0.2.1", "00:00") + line("192.0.2.1", "-", "00:01", "/api/y", 200);

        assertThat(replay(TWO_A_MINUTE + "cupo.limit.api.free = /api/x", log).out())
                .contains("1 request from 1 key");
    }

    @Test
    void theSuggestedQuotasLetJustThatShareOfKeysThrough() throws IOException {
        String log = IntStream.range(0, 1000)
                .mapToObj(key -> lines(
                        key == 0 ? 50 : key < 10 ? 20 : key < 20 ? 7 : 1,
                        "10.0." + key / 256 + "." + key % 256,
                        "00:00"))
                .collect(Collectors.joining());

        assertThat(replay(TWO_A_MINUTE, log).out())
                .contains("A quota of 7 lets 99% of keys through, and 20 lets 99.9%");
        assertThat(replay(TWO_A_MINUTE.replace("2/", "7/"), log).out()).contains("from 10 keys");
        assertThat(replay(TWO_A_MINUTE.replace("2/", "20/"), log).out()).contains("from 1 key");
    }

    @Test
    void statusesUsersAndTheContextComeFromTheLog() throws IOException {
        String log = Stream.of(200, 200, 401, 401, 401)
                        .map(status ->
                                line("::1", "ana", "00:00", "/shop/api/login?x=1", status) + " \"-\" \"a \\\"b\\\"\"\n")
                        .collect(Collectors.joining())
                + line("::1", "ana", "00:00", "/shopping/api", 401);

        Run run = replay(TWO_A_MINUTE + """
                cupo.facts = company, tier
                cupo.limit.api.key = company
                cupo.limit.api.quota.tier.pro = 9
                cupo.limit.api.count = 401
                cupo.limit.api.mode = shadow
                """, log, "--context", "shop/", "--fact", "company=principal");

        assertThat(run.out())
                .contains("5 requests from 1 key", "1 refused", "1  ana", "A log does not have tier", "A quota of 3");
    }

    @Test
    void unreadableLinesAreCountedAndNamed() throws IOException {
        String log = "\uFEFF" + lines(3, "192.0.2.1", "00:00").replace("\n", "\r\n") + "\n" + "x".repeat(300_000) + "\n"
                + lines(1, "192.0.2.1", "99:99") + "192.0.2.1 - - [04/Jan/2027:12:00:00 +0100] \"-\" 408 0\n"
                + lines(1, "192.0.2.1", "00:01");

        assertThat(replay(TWO_A_MINUTE, log).out())
                .contains(
                        "7 lines, of which 3 could not be read",
                        "access.log:5",
                        "access.log:7",
                        "4 requests from 1 key");
        assertThat(replay(TWO_A_MINUTE, "{\"json\": 1}").exit()).isEqualTo(Main.UNREADABLE);
    }

    @Test
    void aGzippedLogGivesTheSameReportAndACutOneAnError() throws IOException {
        String log = lines(5000, "192.0.2.1", "00:00");
        Path zipped = folder.resolve("access.log.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(zipped))) {
            out.write(log.getBytes(UTF_8));
        }

        assertThat(replay(TWO_A_MINUTE, zipped).out())
                .contains("4,998 refused")
                .isEqualTo(replay(TWO_A_MINUTE, log).out());
        assertThat(replay(TWO_A_MINUTE, Files.writeString(zipped, "plain")).err())
                .contains("is not a whole gzip file");
    }

    @Test
    void logsAreMergedByTimeInWhateverOrderTheyAreGiven() throws IOException {
        String older = lines(2, "192.0.2.1", "00:00") + lines(2, "192.0.2.1", "20:00");
        String newer = lines(2, "192.0.2.1", "10:00") + lines(1, "192.0.2.1", "20:01");
        Path other = Files.writeString(folder.resolve("access.log.1"), older);

        assertThat(replay(TWO_A_MINUTE, newer, other.toString()).out())
                .contains("7 requests", " 1 refused", "A quota of 3")
                .doesNotContain("Time goes back");
        assertThat(replay(TWO_A_MINUTE, newer + older).out()).containsPattern("Time goes back at .*access.log:4,");
    }

    @Test
    void neitherAVirtualHostNorAListOfAddressesPassesForTheClient() throws IOException {
        String log = lines(3, "shop.example:443 192.0.2.1", "00:00")
                + lines(1, "shop.example:443 2001:db8::1", "00:00")
                + lines(1, "192.0.2.7, 10.0.0.1", "00:00");

        assertThat(replay(TWO_A_MINUTE, log).out())
                .contains("of which 1 could not be read", "4 requests from 2 keys", "1  192.0.2.1\n");
    }

    @Test
    void aKeyThatMayBeASecretIsNamedByItsLine() throws IOException {
        String log = (line("192.0.2.1", "-", "00:00", "/api/x?key=hunter2", 200) + "\n").repeat(4);

        assertThat(replay(TWO_A_MINUTE + "cupo.limit.api.key = query:key", log).out())
                .containsPattern("2  \\S+, first at .*access.log:3\n")
                .doesNotContain("hunter2");
    }

    @Test
    void aLineEndsInAnyWay() throws IOException {
        String line = line("192.0.2.1", "-", "00:00", "/api/x", 200);

        assertThat(replay(TWO_A_MINUTE, line + "\r" + line + "\r\n\n" + line + "\nx")
                        .out())
                .contains("3 requests", "access.log:5");
    }

    @Test
    void progressGoesToStandardError() throws IOException {
        Run run = replay(TWO_A_MINUTE, lines(1, "192.0.2.1", "00:00") + "x\n".repeat(1_000_000));

        assertThat(run.err()).isEqualToIgnoringNewLines("1,000,000 lines...");
        assertThat(run.out()).startsWith("1,000,001 lines");
    }

    @Test
    void anEmptyReportSaysWhy() throws IOException {
        assertThat(replay(TWO_A_MINUTE, line("192.0.2.1", "-", "00:00", "/shop/api/x", 200))
                        .out())
                .contains("give it as --context");
        assertThat(replay(TWO_A_MINUTE, "{}").err()).contains("common or the combined format");
    }

    @Test
    void demandIsSampledWhenKeysAreTooMany() {
        Demand demand = new Demand();
        IntStream.range(0, 1_000_000).forEach(key -> demand.record("key-" + key, key % 200 == 0 ? 50 : 3));

        assertThat(demand.isSampled()).isTrue();
        assertThat(demand.keys()).isBetween(950_000L, 1_050_000L);
        assertThat(List.of(demand.quotaFor(990), demand.quotaFor(999))).containsExactly(3L, 50L);
    }

    @Test
    void anAliasIsNotMissedWhenItsSourceIsBorrowed() throws IOException {
        String policy = TWO_A_MINUTE + "cupo.fact.key = header:X-Api-Key\ncupo.limit.api.key = key";
        String log = line("192.0.2.1", "ana", "00:00", "/api/x", 200) + "\n"
                + line("192.0.2.1", "ben", "00:00", "/api/x", 200);

        assertThat(replay(policy, log, "--fact", "header:X-Api-Key=principal").out())
                .contains("2 requests from 2 keys")
                .doesNotContain("does not have");
    }
}
