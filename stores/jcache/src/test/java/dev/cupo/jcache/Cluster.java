package dev.cupo.jcache;

import static dev.cupo.testing.Threads.await;

import com.hazelcast.client.HazelcastClient;
import com.hazelcast.client.config.ClientConfig;
import com.hazelcast.config.ClasspathXmlConfig;
import com.hazelcast.config.Config;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Two Hazelcast members on loopback, which all tests share. They stop with the JVM. */
final class Cluster {
    static final String PROVIDER = "com.hazelcast.cache.HazelcastMemberCachingProvider";

    private static final List<HazelcastInstance> MEMBERS = start();
    private static final AtomicInteger TURN = new AtomicInteger();

    private Cluster() {}

    private static List<HazelcastInstance> start() {
        int port = freePort();
        HazelcastInstance first = Hazelcast.newHazelcastInstance(config("first", port, port));
        HazelcastInstance second = Hazelcast.newHazelcastInstance(config("second", freePort(), port));
        await("the members have met", () -> second.getCluster().getMembers().size() == 2);
        return List.of(first, second);
    }

    private static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Config config(String name, int port, int firstPort) {
        Config config = new ClasspathXmlConfig("loopback-hazelcast.xml")
                .setInstanceName(name)
                .setClusterName("cupo-pair");
        config.getNetworkConfig()
                .setPort(port)
                .getJoin()
                .getTcpIpConfig()
                .setEnabled(true)
                .addMember("127.0.0.1:" + firstPort);
        return config;
    }

    /** The properties of an engine on each member in turn. The timeout is one that a busy machine never reaches. */
    static Map<String, String> nextMember() {
        String member = MEMBERS.get(TURN.getAndIncrement() % 2).getName();
        return Map.of(
                "cupo.store",
                "jcache",
                "cupo.store.provider",
                PROVIDER,
                "cupo.store.uri",
                member,
                "cupo.store.timeout",
                "10s");
    }

    static HazelcastInstance first() {
        return MEMBERS.get(0);
    }

    /** Starts one more member, which the caller stops. */
    static HazelcastInstance join(String name) {
        return join(name, freePort());
    }

    static HazelcastInstance join(String name, int port) {
        return Hazelcast.newHazelcastInstance(config(name, port, firstPort()));
    }

    /** Starts a client, which the caller stops. */
    static HazelcastInstance connect(String name) {
        ClientConfig config = new ClientConfig().setInstanceName(name).setClusterName("cupo-pair");
        config.getNetworkConfig()
                .addAddress("127.0.0.1:" + firstPort())
                .getAutoDetectionConfig()
                .setEnabled(false);
        return HazelcastClient.newHazelcastClient(config);
    }

    private static int firstPort() {
        return first().getCluster().getLocalMember().getAddress().getPort();
    }

    static boolean isRunning() {
        return MEMBERS.stream().allMatch(member -> member.getLifecycleService().isRunning());
    }
}
