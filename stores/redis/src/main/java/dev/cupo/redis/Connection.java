package dev.cupo.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.redis.RedisUrl.Login;
import dev.cupo.redis.Request.Command;
import dev.cupo.redis.Request.Eval;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisNoScriptException;
import redis.clients.jedis.util.RedisInputStream;
import redis.clients.jedis.util.RedisOutputStream;

/**
 * One socket to one node, on which one thread may write while another reads. Jedis does the protocol; its own connections
 * are not used, because they bound each wait and not their sum. Nothing here times out: closing the channel ends whatever
 * blocks.
 */
final class Connection {
    /** How long a node that was out of memory is taken to be so. Only a script that it turns down can tell. */
    private static final Duration FULL_FOR = Duration.ofMillis(250);

    private final SocketChannel channel;
    private final RedisInputStream in;
    private final RedisOutputStream out;
    private final Set<String> sentScripts = ConcurrentHashMap.newKeySet();
    private final Map<Script, Script> scriptsWhenFull = new ConcurrentHashMap<>();
    private volatile @Nullable Deadline fullUntil;

    Connection(SocketChannel channel, InetAddress address, HostAndPort node, @Nullable Tls tls) throws IOException {
        this.channel = channel;
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
        channel.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
        channel.connect(new InetSocketAddress(address, node.getPort()));
        Socket socket = tls == null ? channel.socket() : tls.secure(channel.socket(), node);
        in = new RedisInputStream(socket.getInputStream());
        out = new RedisOutputStream(socket.getOutputStream());
    }

    void logIn(Login login) throws IOException {
        if (!login.user().isEmpty() || !login.password().isEmpty()) {
            try {
                ask(Command.of(
                        Protocol.Command.AUTH, login.user().isEmpty() ? "default" : login.user(), login.password()));
            } catch (JedisDataException e) {
                // The rest of the error can quote the password.
                throw new IOException("The user or the password was not accepted (" + Failure.code(e) + ")");
            }
        }
        if (login.database() != 0) {
            ask(Command.of(Protocol.Command.SELECT, login.database()));
        }
    }

    /** The node's {@code maxmemory-policy}, or null if it does not say. */
    @Nullable
    String evictionPolicy() throws IOException {
        String field = "maxmemory_policy:";
        try {
            return text(ask(Command.of(Protocol.Command.INFO, "memory")))
                    .lines()
                    .filter(line -> line.startsWith(field))
                    .map(line -> line.substring(field.length()))
                    .findAny()
                    .orElse(null);
        } catch (JedisDataException forbidden) {
            return null;
        }
    }

    /** Whether Redis has hung up. It never speaks unasked, so anything to read between exchanges is its goodbye. */
    boolean isStale() {
        try {
            channel.configureBlocking(false);
            boolean stale = channel.read(ByteBuffer.allocate(1)) != 0;
            channel.configureBlocking(true);
            return stale;
        } catch (IOException reset) {
            return true;
        }
    }

    boolean isOpen() {
        return channel.isOpen();
    }

    void close() throws IOException {
        channel.close();
    }

    private Object ask(Command command) throws IOException {
        write(command);
        flush();
        return read();
    }

    void write(Command command) {
        Protocol.sendCommand(out, command.words());
    }

    void write(Eval eval) {
        Deadline full = fullUntil;
        Script script = full == null || full.hasPassed()
                ? eval.script()
                : scriptsWhenFull.computeIfAbsent(eval.script(), Script::whenFull);
        CommandArguments words = sentScripts.add(script.digest())
                ? new CommandArguments(Protocol.Command.EVAL).add(script.source())
                : new CommandArguments(Protocol.Command.EVALSHA).add(script.digest());
        words.add(eval.keys().size());
        eval.keys().forEach(words::add);
        eval.arguments().forEach(words::add);
        Protocol.sendCommand(out, words);
    }

    void flush() throws IOException {
        out.flush();
    }

    /** The next reply; an error of Redis's is thrown as a {@link JedisDataException}. */
    @SuppressWarnings("deprecation") // Its successor is for pushes, and is not in the older Jedis of some applications.
    Object read() {
        try {
            return Objects.requireNonNullElse(Protocol.read(in), Call.NIL);
        } catch (JedisNoScriptException e) {
            sentScripts.clear();
            throw e;
        } catch (JedisDataException e) {
            if (Failure.code(e).equals("OOM")) {
                fullUntil = Deadline.after(FULL_FOR);
            }
            throw e;
        }
    }

    /** A string in a reply; empty for a null. */
    static String text(@Nullable Object reply) {
        return reply instanceof byte[] bytes ? new String(bytes, UTF_8) : "";
    }
}
