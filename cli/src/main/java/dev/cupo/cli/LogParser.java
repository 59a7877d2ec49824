package dev.cupo.cli;

import dev.cupo.address.Address;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the common and the combined log format. It keeps the last time that it read, so it serves one thread. */
final class LogParser {
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("d/MMM/uuuu:HH:mm:ss[.SSS] Z")
            .toFormatter(Locale.ENGLISH);

    private String lastStamp = "";
    private long lastTime;

    /** The entry, or null if the line is in neither format or holds no HTTP request. */
    @Nullable
    LogEntry parse(String line) {
        int firstEnd = line.indexOf(' ');
        int secondEnd = line.indexOf(' ', firstEnd + 1);
        if (secondEnd < 0 || line.charAt(firstEnd + 1) == '-') {
            return parseFromClient(line);
        }
        String first = line.substring(0, firstEnd);
        boolean clientIsSecond = Address.parse(line.substring(firstEnd + 1, secondEnd)) != null;
        // Of a list of addresses, only the proxies' configuration says which is the client's.
        if (first.endsWith(",") || (clientIsSecond && Address.parse(first) != null)) {
            return null;
        }
        // Apache's vhost formats put the server's name first.
        return parseFromClient(clientIsSecond ? line.substring(firstEnd + 1) : line);
    }

    private @Nullable LogEntry parseFromClient(String line) {
        int hostEnd = line.indexOf(' ');
        int identEnd = line.indexOf(' ', hostEnd + 1);
        int userEnd = line.indexOf(" [", identEnd + 1);
        int stampEnd = line.indexOf("] \"", userEnd + 1);
        if (hostEnd <= 0 || identEnd < 0 || userEnd < 0 || stampEnd < 0 || !readTime(line, userEnd + 2, stampEnd)) {
            return null;
        }
        int requestEnd = closingQuote(line, stampEnd + 3);
        RequestLine request = requestEnd < 0 ? null : request(line, stampEnd + 3, requestEnd);
        int status = request == null ? -1 : status(line, requestEnd + 2);
        if (request == null || status < 0) {
            return null;
        }
        int refererStart = line.indexOf('"', requestEnd + 1) + 1;
        int refererEnd = refererStart == 0 ? -1 : closingQuote(line, refererStart);
        int agentEnd =
                refererEnd >= 0 && line.startsWith(" \"", refererEnd + 1) ? closingQuote(line, refererEnd + 3) : -1;
        return new LogEntry(
                line.substring(0, hostEnd),
                field(line, identEnd + 1, userEnd),
                lastTime,
                request,
                status,
                field(line, refererStart, refererEnd),
                field(line, refererEnd + 3, agentEnd));
    }

    private boolean readTime(String line, int start, int end) {
        if (end - start != lastStamp.length() || lastStamp.isEmpty() || !line.startsWith(lastStamp, start)) {
            try {
                String stamp = line.substring(start, Math.max(start, end));
                OffsetDateTime time = OffsetDateTime.parse(stamp, TIME);
                if (time.getYear() < 1971 || time.getYear() > 2200) {
                    return false;
                }
                lastTime = time.toInstant().toEpochMilli();
                lastStamp = stamp;
            } catch (DateTimeException e) {
                return false;
            }
        }
        return true;
    }

    private static @Nullable RequestLine request(String line, int start, int end) {
        int methodEnd = line.indexOf(' ', start);
        if (methodEnd <= start || methodEnd >= end) {
            return null;
        }
        int space = line.indexOf(' ', methodEnd + 1);
        String target = line.substring(methodEnd + 1, space < 0 ? end : Math.min(space, end));
        if (!target.startsWith("/")) {
            // A request to a proxy has the whole URL.
            int path = target.contains("://") ? target.indexOf('/', target.indexOf("://") + 3) : -1;
            target = path < 0 ? "/" : target.substring(path);
        }
        return new RequestLine(line.substring(start, methodEnd), target);
    }

    private static int status(String line, int start) {
        int end = start + 3;
        try {
            return end == line.length() || line.startsWith(" ", end) ? Integer.parseInt(line, start, end, 10) : -1;
        } catch (NumberFormatException e) {
            return -1;
        }
    }

    private static int closingQuote(String line, int start) {
        for (int i = start; i < line.length(); i += line.charAt(i) == '\\' ? 2 : 1) {
            if (line.charAt(i) == '"') {
                return i;
            }
        }
        return -1;
    }

    private static @Nullable String field(String line, int start, int end) {
        return end <= start || (end == start + 1 && line.charAt(start) == '-') ? null : line.substring(start, end);
    }
}
