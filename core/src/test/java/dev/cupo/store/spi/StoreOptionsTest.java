package dev.cupo.store.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class StoreOptionsTest {

    @Test
    void itsTextHasNeitherThePasswordNorTheSecret() {
        StoreOptions options = new StoreOptions(
                "redis://ana:hunter2@localhost", "shop", "pepper", null, null, null, null, Duration.ofSeconds(1));
        assertThat(options).hasToString("redis://***@localhost in the namespace shop");
    }
}
