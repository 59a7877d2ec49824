package dev.cupo.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.testing.FuzzTarget;

/** Each line is read by itself, and no text that a client can put into a line changes the line's other fields. */
class LogFuzzTest extends FuzzTarget {
    @Override
    protected void check(byte[] input) {
        String text = new String(input, UTF_8);
        LogParser parser = new LogParser();
        text.lines().forEach(line -> {
            LogEntry entry = parser.parse(line);
            assertThat(entry).isEqualTo(new LogParser().parse(line));
            if (entry != null) {
                assertThat(line.split(" ", 3)).contains(entry.host());
                assertThat(entry.status()).isBetween(0, 999);
                assertThat(entry.request().path().toString()).startsWith("/");
            }
        });

        String escaped = text.replace("\\", "\\\\").replace("\"", "\\\"");
        LogEntry entry =
                parser.parse("192.0.2.1 - ana [04/Jan/2027:12:00:00 +0000] \"GET /x?%s HTTP/1.1\" 204 0 \"r%s\" \"a%s\""
                        .formatted(escaped, escaped, escaped));
        assertThat(entry)
                .extracting(LogEntry::host, LogEntry::user, LogEntry::status, LogEntry::referer, LogEntry::agent)
                .containsExactly("192.0.2.1", "ana", 204, "r" + escaped, "a" + escaped);
        assertThat(entry.request().path()).hasToString("/x");
    }
}
