package dev.cupo.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.store.spi.StoreOptions;
import dev.cupo.testing.FuzzTarget;
import java.net.URLEncoder;

/** Any password can be written in a URL, and none is shown. These URLs are only read: nothing connects to them. */
class RedisUrlFuzzTest extends FuzzTarget {
    private static final String SECRET = "sesame";

    @Override
    protected void check(byte[] input) {
        String text = new String(input, UTF_8);
        String escaped = URLEncoder.encode(text, UTF_8).replace("+", "%20");
        assertThat(RedisUrl.parse("redis://:" + escaped + "@cache").login().password())
                .isEqualTo(text);

        RedisUrl url;
        try {
            url = RedisUrl.parse(text);
        } catch (IllegalArgumentException e) {
            assertThat(e).hasMessageNotContaining(SECRET);
            return;
        }
        assertThat(url.hosts())
                .isNotEmpty()
                .allMatch(host -> host.getPort() > 0 && !host.getHost().isEmpty());
        boolean hasSecret = (url.login().password() + " " + url.sentinelLogin().password()).contains(SECRET);
        if (hasSecret && text.indexOf(SECRET) == text.lastIndexOf(SECRET) && !text.contains("%")) {
            assertThat(StoreOptions.withoutPassword(text)).doesNotContain(SECRET);
        }
    }
}
