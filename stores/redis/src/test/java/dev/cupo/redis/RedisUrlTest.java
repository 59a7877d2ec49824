package dev.cupo.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cupo.redis.RedisUrl.Login;
import dev.cupo.redis.RedisUrl.Mode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import redis.clients.jedis.HostAndPort;

/** These URLs are only read. Nothing connects to them. */
class RedisUrlTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            redis://cache                   | cache | 6379 | ''   | ''       | 0
            redis://my_cache:7000/          | my_cache | 7000 | '' | ''      | 0
            redis://[::1]:7000/2            | ::1   | 7000 | ''   | ''       | 2
            redis://sesame@cache            | cache | 6379 | ''   | sesame   | 0
            redis://:sesame@cache           | cache | 6379 | ''   | sesame   | 0
            redis://cupo:a:b@c/d?e+f@cache/1 | cache | 6379 | cupo | a:b@c/d?e+f | 1
            redis://c%40po:%C3%B1%25@cache  | cache | 6379 | c@po | ñ%       | 0
            """)
    void readsOnePrimary(String text, String host, int port, String user, String password, int database) {
        RedisUrl url = RedisUrl.parse(text);
        assertThat(url.mode()).isEqualTo(Mode.STANDALONE);
        assertThat(url.hosts()).containsExactly(new HostAndPort(host, port));
        assertThat(url.login()).isEqualTo(new Login(user, password, database));
    }

    @Test
    void readsSentinels() {
        RedisUrl url =
                RedisUrl.parse("rediss-sentinel://:sesame@a, b:5000/shop/4?sentinel-password=x@sesame&ca=/ca.pem");
        assertThat(url.hosts()).containsExactly(new HostAndPort("a", 26379), new HostAndPort("b", 5000));
        assertThat(url.primaryName()).isEqualTo("shop");
        assertThat(url.login()).isEqualTo(new Login("", "sesame", 4));
        assertThat(url.sentinelLogin()).isEqualTo(new Login("", "x@sesame", 0));
        assertThat(url.authorities()).isEqualTo(Path.of("/ca.pem"));
        assertThat(url.toString()).doesNotContain("sesame");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            redis://                            | Expected a host
            redis://:sesame                     | Expected a host
            redis://:sesame@cache:70000         | Expected a port
            redis://:sesame@a,b                 | redis-cluster://
            redis://:sesame@cache/one           | number of a database
            redis://:sesame%@cache              | %25
            redis://cache?password=sesame       | The options are
            redis://cache?ca=/ca.pem            | for the rediss schemes
            redis://cache?sesame                | name=value
            redis-sentinel://:sesame@a,b        | primary's name
            redis-cluster://:sesame@a,b/1       | only the database 0
            """)
    void namesTheFaultAndQuotesNothing(String text, String advice) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RedisUrl.parse(text))
                .withMessageContaining(advice)
                .withMessageNotContaining("sesame");
    }
}
