package dev.cupo.jcache;

import static dev.cupo.testing.Policies.limit;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.Standing;
import dev.cupo.store.StoreException;
import dev.cupo.store.spi.Records;
import dev.cupo.testing.StoreFixture;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The sample has a line for each entry: its cache, key and value. */
class FormatTest extends StoreFixture {
    private static final Facts ANA = Facts.of("user", "ana", "header:X-Key", "client-secret");
    private static final String POLICY = "cupo.namespace=shop\n"
            + limit("sliding", "rate=10/minute", "key=header:X-Key")
            + limit("smooth", "rate=10/minute", "window=smooth")
            + limit("month", "rate=10/month")
            + limit("capacity", "capacity=10")
            + limit("slots", "concurrent=10");

    @Override
    protected Map<String, String> storeProperties() {
        return Map.of(
                "cupo.store", "jcache",
                "cupo.store.provider", UnreliableProvider.class.getName(),
                "cupo.store.timeout", "10s");
    }

    private static List<String> sample() throws IOException {
        try (InputStream in = FormatTest.class.getResourceAsStream("/format-1.txt")) {
            return new String(in.readAllBytes(), UTF_8).lines().toList();
        }
    }

    @Test
    void theSampleOpens() throws IOException {
        Cupo cupo = start(POLICY);
        for (String line : sample()) {
            String[] words = line.split(" ", -1);
            UnreliableProvider.manager.getCache(words[0]).put(words[1], words[2]);
        }
        advance(ofSeconds(1));
        assertThat(cupo.limiter("sliding", "smooth", "month", "capacity", "slots")
                        .peek(ANA)
                        .standings())
                .hasSize(5)
                .allMatch(standing -> standing.used() == 3 && !standing.unchecked());
        assertThat(cupo.engine().records("jcache").get("greeting", clock.millis()))
                .asString(UTF_8)
                .isEqualTo("hola");
    }

    @Test
    void theSameIsWrittenAndHoldsNothingThatAClientSent() throws IOException {
        Cupo cupo = start(POLICY);
        Limiter limiter = cupo.limiter("sliding", "smooth", "month", "capacity", "slots");
        limiter.acquire(ANA);
        advance(ofSeconds(1));
        limiter.acquire(ANA, 2);
        cupo.engine()
                .records("jcache")
                .replace("greeting", null, "hola".getBytes(UTF_8), Records.FOREVER, clock.millis());

        List<String> lines = new ArrayList<>();
        for (String name : UnreliableProvider.manager.getCacheNames()) {
            UnreliableProvider.manager
                    .getCache(name)
                    .forEach(entry -> lines.add(name + " " + entry.getKey() + " " + entry.getValue()));
        }
        // The ids of leases are random.
        assertThat(lines)
                .noneMatch(line -> line.contains("client-secret"))
                .hasSameSizeAs(sample())
                .containsAll(sample().stream()
                        .filter(line -> !line.contains(" slots."))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "2:0:aG9sYQ==",
                "1:soon:AQ==",
                "1:99999999999999999999:AQ==",
                "1:8796093022207:*",
                "1:8796093022207:AQ=="
            })
    void anUnreadableCounterConcernsOnlyItsCallerUntilAReset(String value) {
        Cupo cupo = start(POLICY);
        Limiter month = cupo.limiter("month");
        UnreliableProvider.manager.getCache("cupo-shop-long").put("month.874b122c:ana", value);

        assertThat(month.acquire(ANA).standings().get(0).unchecked()).isTrue();
        assertThat(month.acquire(Facts.of("user", "bob")).standings().get(0).unchecked())
                .isFalse();
        assertThat(cupo.failingStores()).isEmpty();
        assertThat(Sweeper.isDue(value, clock.millis())).isFalse();

        month.reset(ANA);
        Standing afresh = month.acquire(ANA).standings().get(0);
        assertThat(afresh.unchecked()).isFalse();
        assertThat(afresh.used()).isEqualTo(1);
    }

    @Test
    void aLaterFormatIsNeitherMisreadNorOverwritten() {
        Records records = start(POLICY).engine().records("jcache");
        UnreliableProvider.manager.getCache("cupo-shop-kept").put("record:greeting", "2:0:aG9sYQ==");
        assertThatThrownBy(() -> records.replace("greeting", null, new byte[1], 1, clock.millis()))
                .isInstanceOf(StoreException.class)
                .hasMessageContaining("not in format 1");
    }
}
