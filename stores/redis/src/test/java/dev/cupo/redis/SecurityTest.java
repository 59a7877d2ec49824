package dev.cupo.redis;

import static dev.cupo.testing.Policies.limit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.QuotaOverride;
import dev.cupo.limit.PolicyException;
import dev.cupo.redis.testing.RedisServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecurityTest extends LiveFixture {
    private static final String TEN = limit("a", "rate=10/hour");

    @TempDir
    static Path folder;

    private final int tlsPort = RedisServer.freePort();

    @BeforeAll
    static void certifyLocalhost() throws Exception {
        String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool")
                + "|-genkeypair|-keyalg|EC|-dname|CN=test|-ext|SAN=dns:localhost|-storepass|changeit|-keystore|keys";
        assertThat(new ProcessBuilder(keytool.split("\\|", -1))
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
        char[] password = "changeit".toCharArray();
        KeyStore keys = KeyStore.getInstance(folder.resolve("keys").toFile(), password);
        pem("redis.crt", "CERTIFICATE", keys.getCertificate("mykey").getEncoded());
        pem("redis.key", "PRIVATE KEY", keys.getKey("mykey", password).getEncoded());
    }

    private static void pem(String file, String label, byte[] bytes) throws IOException {
        Files.write(
                folder.resolve(file),
                List.of(
                        "-----BEGIN " + label + "-----",
                        Base64.getMimeEncoder().encodeToString(bytes),
                        "-----END " + label + "-----"));
    }

    private RedisServer withTls(String... more) {
        return closing(RedisServer.start(
                "tls-port " + tlsPort,
                "tls-cert-file " + folder.resolve("redis.crt"),
                "tls-key-file " + folder.resolve("redis.key"),
                "tls-auth-clients no",
                String.join("\n", more)));
    }

    private static String trust() {
        return "?ca=" + folder.resolve("redis.crt");
    }

    private boolean counts(String url) {
        return isChecked(start(url, TEN).limiter("a").acquire(ANA));
    }

    @Test
    void countsOverTlsAndAcrossARestart() {
        RedisServer redis = withTls("user cupo on >sesame ~* +@all");
        Cupo cupo = start("rediss://cupo:sesame@localhost:" + tlsPort + trust(), TEN);
        assertThat(isChecked(cupo.limiter("a").acquire(ANA))).isTrue();
        redis.restart();
        awaitRecovery(cupo);
        assertThat(isChecked(cupo.limiter("a").acquire(ANA))).isTrue();
    }

    @Test
    void countsOverTlsBehindSentinel() {
        withTls();
        int sentinelPort = RedisServer.freePort();
        closing(RedisServer.sentinel(
                "tls-port " + sentinelPort,
                "tls-cert-file " + folder.resolve("redis.crt"),
                "tls-key-file " + folder.resolve("redis.key"),
                "tls-ca-cert-file " + folder.resolve("redis.crt"),
                "tls-auth-clients no",
                "tls-replication yes",
                "sentinel resolve-hostnames yes",
                "sentinel announce-hostnames yes",
                "sentinel monitor shop localhost " + tlsPort + " 1"));
        assertThat(counts("rediss-sentinel://localhost:" + sentinelPort + "/shop" + trust()))
                .isTrue();
    }

    @Test
    void countsOverTlsInACluster() {
        RedisServer node = withTls(
                "tls-ca-cert-file " + folder.resolve("redis.crt"),
                "tls-cluster yes",
                "cluster-enabled yes",
                "cluster-port " + RedisServer.freePort(),
                "cluster-announce-hostname localhost",
                "cluster-preferred-endpoint-type hostname");
        node.protect("sesame").call("CLUSTER", "ADDSLOTSRANGE", 0, 16383);
        node.await("the cluster is up", () -> node.text("CLUSTER", "INFO").contains("cluster_state:ok"));
        assertThat(counts("rediss-cluster://:sesame@localhost:" + tlsPort + trust()))
                .isTrue();
    }

    @Test
    void refusesACertificateForAnotherHost() {
        withTls();
        assertThat(counts("rediss://127.0.0.1:" + tlsPort + trust())).isFalse();
        assertThat(log).contains("No subject alternative names matching IP address 127.0.0.1");
    }

    @Test
    void refusesACertificateThatIsNotTrusted() {
        withTls();
        assertThat(counts("rediss://localhost:" + tlsPort)).isFalse();
        assertThat(log).contains("unable to find valid certification path");
    }

    @Test
    void aMissingFileOfCertificatesFailsTheDeployment() {
        assertThatThrownBy(() -> start("rediss://:sesame@localhost:" + tlsPort + "?ca=" + folder + "/absent.pem", TEN))
                .isInstanceOf(PolicyException.class)
                .hasMessageContaining("absent.pem")
                .hasMessageNotContaining("sesame");
    }

    @Test
    void logsInWithAPasswordAndSelectsTheDatabase() {
        RedisServer redis = closing(RedisServer.start()).protect("s@s/a#m+e:%");
        assertThat(counts("redis://:s@s/a#m+e:%25@" + redis.address() + "/3")).isTrue();
        assertThat(redis.text("INFO", "keyspace")).contains("db3:keys=1");
    }

    @Test
    void needsNoMoreRightsThanTheManualLists() {
        RedisServer redis = closing(RedisServer.start("user cupo on >sesame ~cupo:* +ping +info +select +scan +time"
                + " +eval +evalsha +cluster|slots +asking +@string +@hash +del +pexpire +persist"));
        Cupo cupo = start(
                "redis://cupo:sesame@" + redis.address(), TEN + limit("b", "concurrent=1") + limit("c", "capacity=1"));
        cupo.limiter("a", "b", "c").acquire(ANA).close();
        cupo.limiter("c").release(ANA, 1, "job");
        cupo.limiter("a", "b").reset(ANA);
        cupo.scan("a", usage -> {});
        assertThat(events).isEmpty();
    }

    @Test
    void aWrongPasswordIsNamedAndNotShown() {
        RedisServer redis = closing(RedisServer.start()).protect("right");
        assertThat(counts("redis://:sesame@" + redis.address())).isFalse();
        assertThat(log).contains("password was not accepted (WRONGPASS)").doesNotContain("sesame");
    }

    @Test
    void aServerThatQuotesThePasswordBackIsNotRepeated() {
        RedisServer redis = closing(RedisServer.start("rename-command AUTH \"\""));
        assertThat(counts("redis://:sesame@" + redis.address())).isFalse();
        assertThat(log).contains("password was not accepted").doesNotContain("sesame");
    }

    @Test
    void whatAClientSentIsInNeitherTheStoreNorTheLog() {
        RedisServer redis = closing(RedisServer.start("rdbcompression no"));
        Cupo cupo = start(
                redis.url(),
                "cupo.fact.token=bearer\n"
                        + limit("a", "rate=1/hour", "key=token", "floor=1", "floor-key=user")
                        + limit("b", "capacity=1", "key=token"));
        Facts caller = ANA.with("token", "sesame");
        cupo.setOverride(new QuotaOverride("a", "token", "sesame", 2, "eva", "a launch", null));
        cupo.limiter("a", "b").acquire(caller);
        cupo.limiter("b").release(caller, 1, "sesame");

        assertThat(redis.keys())
                .hasSize(5)
                .allSatisfy(key -> assertThat(
                                key + new String((byte[]) redis.call("DUMP", key), StandardCharsets.ISO_8859_1))
                        .doesNotContain("sesame"));
        redis.kill();
        cupo.limiter("a").acquire(caller);
        assertThat(log).contains("does not answer").doesNotContain("sesame");
    }
}
