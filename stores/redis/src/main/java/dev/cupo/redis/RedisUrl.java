package dev.cupo.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/**
 * Where Redis is. {@link java.net.URI} cannot read a list of hosts, and its errors quote the password; no error here
 * quotes any part of the URL.
 *
 * @param hosts the primary, the Sentinels, or some nodes of a Cluster
 * @param primaryName the name by which the Sentinels know the primary
 * @param authorities a file of the certificates to trust, in the place of the JVM's
 */
record RedisUrl(
        Mode mode,
        List<HostAndPort> hosts,
        String primaryName,
        Login login,
        Login sentinelLogin,
        boolean tls,
        @Nullable Path authorities) {

    enum Mode {
        STANDALONE,
        SENTINEL,
        CLUSTER
    }

    /** What a connection says first. An empty user is the default one, and an empty password is none. */
    record Login(String user, String password, int database) {
        @Override
        public String toString() {
            return "database " + database;
        }
    }

    private static final Pattern SCHEME = Pattern.compile("redis(?<tls>s)?(?:-(?<mode>sentinel|cluster))?://");

    /** Credentials end at the last {@code @} before the options, so a password may hold any sign but {@code %}. */
    private static final Pattern URL = Pattern.compile(SCHEME
            + "(?:(?<credentials>(?:(?![?&](?:ca|sentinel-user|sentinel-password)=).)*)@)?"
            + "(?<hosts>[^/?@]*)(?<path>/[^?@]*)?(?:\\?(?<options>.*))?");

    private static final Pattern HOST =
            Pattern.compile("(?:\\[(?<v6>[\\p{XDigit}:.]+)]|(?<name>[\\w.-]+))(?::(?<port>\\d{1,5}))?");

    static boolean hasScheme(String location) {
        return SCHEME.matcher(location).lookingAt();
    }

    static RedisUrl parse(String location) {
        Matcher url = URL.matcher(location);
        require(url.matches(), "Expected a URL such as redis://user:password@host:6379/0.");
        Mode mode = url.group("mode") == null
                ? Mode.STANDALONE
                : url.group("mode").equals("cluster") ? Mode.CLUSTER : Mode.SENTINEL;
        boolean tls = url.group("tls") != null;

        List<HostAndPort> hosts = Stream.of(url.group("hosts").split(",", -1))
                .map(host -> host(host.strip(), mode == Mode.SENTINEL ? 26379 : 6379))
                .toList();
        require(
                mode != Mode.STANDALONE || hosts.size() == 1,
                "Several hosts need redis-sentinel:// or redis-cluster://.");

        List<String> path = new ArrayList<>(parts(url.group("path"), "/"));
        require(
                mode != Mode.SENTINEL || !path.isEmpty(),
                "Expected the primary's name after the Sentinels, as in redis-sentinel://a:26379,b:26379/mymaster.");
        String primaryName = mode == Mode.SENTINEL ? decode(path.remove(0)) : "";
        int database = database(path);
        require(mode != Mode.CLUSTER || database == 0, "A Cluster has only the database 0.");

        Map<String, String> options = options(url.group("options"));
        String authorities = tls ? options.remove("ca") : null;
        Login sentinelLogin = mode == Mode.SENTINEL ? sentinelLogin(options) : new Login("", "", 0);
        require(
                options.isEmpty(),
                "The options are ca, for the rediss schemes, and sentinel-user and sentinel-password, for Sentinel.");
        return new RedisUrl(
                mode,
                hosts,
                primaryName,
                login(url.group("credentials"), database),
                sentinelLogin,
                tls,
                authorities == null ? null : file(authorities));
    }

    private static Path file(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            throw new IllegalArgumentException("The option ca is not the name of a file: " + e.getReason() + ".");
        }
    }

    private static HostAndPort host(String text, int defaultPort) {
        Matcher host = HOST.matcher(text);
        require(host.matches(), "Expected a host such as redis.internal, 10.0.0.5:6379 or [2001:db8::5]:6379.");
        int port = host.group("port") == null ? defaultPort : Integer.parseInt(host.group("port"));
        require(port >= 1 && port <= 65535, "Expected a port from 1 to 65535.");
        return new HostAndPort(host.group(host.group("v6") == null ? "name" : "v6"), port);
    }

    private static int database(List<String> path) {
        String number = path.isEmpty() ? "0" : String.join("/", path);
        require(number.matches("\\d{1,9}"), "Expected the number of a database at the end of the path.");
        return Integer.parseInt(number);
    }

    /** Credentials with no colon are a password, as they are to redis-cli. */
    private static Login login(@Nullable String credentials, int database) {
        String text = credentials == null ? "" : credentials;
        int colon = text.indexOf(':');
        return new Login(decode(text.substring(0, Math.max(0, colon))), decode(text.substring(colon + 1)), database);
    }

    private static Login sentinelLogin(Map<String, String> options) {
        Login login =
                new Login(options.getOrDefault("sentinel-user", ""), options.getOrDefault("sentinel-password", ""), 0);
        options.keySet().removeAll(List.of("sentinel-user", "sentinel-password"));
        return login;
    }

    private static Map<String, String> options(@Nullable String query) {
        Map<String, String> options = new HashMap<>();
        for (String option : parts(query, "&")) {
            String[] pair = option.split("=", 2);
            require(pair.length == 2, "Expected options such as ?name=value&name=value.");
            options.put(pair[0], decode(pair[1]));
        }
        return options;
    }

    private static List<String> parts(@Nullable String text, String separator) {
        return text == null
                ? List.of()
                : Stream.of(text.split(separator))
                        .filter(part -> !part.isEmpty())
                        .toList();
    }

    private static String decode(String text) {
        require(!text.matches(".*%(?!\\p{XDigit}{2}).*"), "A percent sign in a URL is written %25.");
        return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    }

    private static void require(boolean condition, String advice) {
        if (!condition) {
            throw new IllegalArgumentException(advice);
        }
    }
}
