package dev.cupo.policy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.Cupo;
import dev.cupo.Decision;
import dev.cupo.Standing;
import dev.cupo.limit.Limit;
import dev.cupo.limit.PolicyException;
import dev.cupo.store.spi.StoreOptions;
import dev.cupo.testing.FuzzTarget;
import dev.cupo.testing.TestClock;
import dev.cupo.testing.Threads;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file is refused with its faults, or it loads with every limit as written, and those limits can decide. */
class PolicyFuzzTest extends FuzzTarget {
    private static final Pattern RATE_PROPERTY = Pattern.compile("cupo\\.limit\\.([\\w-]+)\\.rate");
    private static final Pattern PLAIN_RATE = Pattern.compile("(\\d+) */ *(\\d*) *(s|m|h|d|second|minute|hour|day) *");
    private static final Map<Character, Long> MILLIS =
            Map.of('s', 1000L, 'm', 60_000L, 'h', 3_600_000L, 'd', 86_400_000L);

    @Override
    protected void check(byte[] input) throws IOException {
        Optional<Policy> policy = read(input);
        String bytes = new String(input, ISO_8859_1);
        if (!bytes.contains("\r")) {
            byte[] fromWindows = ("\u00EF\u00BB\u00BF" + bytes.replace("\n", "\r\n")).getBytes(ISO_8859_1);
            assertThat(read(fromWindows).map(PolicyFuzzTest::gist)).isEqualTo(policy.map(PolicyFuzzTest::gist));
        }
        if (policy.isPresent()) {
            hasEachRateAsWritten(policy.get(), new String(input, UTF_8));
            decides(policy.get());
        }
    }

    private static Optional<Policy> read(byte[] file) {
        try {
            return Optional.of(Reading.policy(new Sources(path -> new ByteArrayInputStream(file), path -> null)
                    .add(Map.of("cupo.config", "classpath:policy"))));
        } catch (PolicyException e) {
            assertThat(e.faults()).isNotEmpty().noneMatch(String::isBlank);
            return Optional.empty();
        }
    }

    private static List<?> gist(Policy policy) {
        return policy.limits().values().stream()
                .map(limit -> List.of(
                        limit.name(),
                        limit.kind(),
                        limit.quota(),
                        limit.period(),
                        limit.mode(),
                        limit.reporting(),
                        limit.scope().paths(),
                        limit.scope().key()))
                .toList();
    }

    /** By the JDK's reading, which departs from Cupo's only at a backslash before a blank or a byte-order mark. */
    private static void hasEachRateAsWritten(Policy policy, String text) throws IOException {
        if (text.contains("\\ ") || text.contains("\\\t") || text.contains("\uFEFF")) {
            return;
        }
        Properties written = new Properties();
        written.load(new StringReader(text));
        for (String name : written.stringPropertyNames()) {
            Matcher property = RATE_PROPERTY.matcher(name);
            Matcher rate = PLAIN_RATE.matcher(written.getProperty(name));
            if (property.matches() && rate.matches()) {
                Limit limit = policy.limit(property.group(1));
                long count = rate.group(2).isEmpty() ? 1 : Long.parseLong(rate.group(2));
                assertThat(limit.quota().base()).isEqualTo(Long.parseLong(rate.group(1)));
                assertThat(limit.period().millis())
                        .isEqualTo(count * MILLIS.get(rate.group(3).charAt(0)));
            }
        }
    }

    /** Only in the heap: no input may make this open a folder or a connection. */
    private static void decides(Policy policy) {
        if (policy.limits().isEmpty()
                || policy.stores().directory() != null
                || !policy.stores().location().equals(StoreOptions.MEMORY)
                || !policy.limits().values().stream()
                        .allMatch(limit -> limit.store().equals(StoreOptions.MEMORY))) {
            return;
        }
        try (Cupo cupo =
                Cupo.builder().clock(new TestClock()).threads(Threads.IDLE).build(policy)) {
            Decision decision = cupo.limiter(policy.limits().keySet().toArray(String[]::new))
                    .acquire(fact -> "1");
            assertThat(decision.allowed())
                    .isEqualTo(decision.standings().stream()
                            .filter(Standing::enforced)
                            .allMatch(Standing::passed));
            assertThat(decision.remaining()).isNotNegative();
            decision.retryAfter().ifPresent(wait -> assertThat(wait).isPositive());
        }
    }
}
