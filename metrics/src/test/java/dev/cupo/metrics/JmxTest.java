package dev.cupo.metrics;

import static dev.cupo.testing.Policies.limit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.testing.TestClock;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class JmxTest {
    private static final Facts ANA = Facts.of("user", "ana");

    private final List<Cupo> engines = new ArrayList<>();
    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();

    @AfterEach
    void closeEngines() {
        engines.forEach(Cupo::close);
    }

    private Cupo start(String policy) {
        Cupo cupo = Cupo.builder()
                .properties("cupo.namespace = shop\ncupo.store.dir = none\ncupo.facts = user\n" + policy)
                .clock(new TestClock())
                .build();
        engines.add(cupo);
        return cupo;
    }

    private static void call(Limiter limiter, Facts facts, int times) {
        IntStream.range(0, times).forEach(call -> limiter.acquire(facts));
    }

    private List<ObjectName> names(String keys) throws JMException {
        return List.copyOf(server.queryNames(new ObjectName("dev.cupo:" + keys + ",*"), null));
    }

    private <T> T bean(String keys, Class<T> type) throws JMException {
        assertThat(names(keys)).hasSize(1);
        return JMX.newMXBeanProxy(server, names(keys).get(0), type);
    }

    @Test
    void eachLimitShowsItsCounts() throws JMException {
        Cupo cupo = start(limit("a", "rate=20/minute") + limit("b", "rate=15/minute", "mode=shadow"));
        Jmx.register(cupo);
        call(cupo.limiter("a"), ANA, 23);
        call(cupo.limiter("a"), Facts.of("ip", "203.0.113.7"), 1);
        call(cupo.limiter("b"), ANA, 19);

        LimitMXBean a = bean("type=Limit,name=a", LimitMXBean.class);
        assertThat(List.of(a.getAllowed(), a.getRefused(), a.getNearLimit(), a.getAddressFallbacks(), a.getEvictions()))
                .containsExactly(21L, 3L, 2L, 1L, 0L);
        assertThat(bean("type=Limit,name=b", LimitMXBean.class).getShadowRefused())
                .isEqualTo(4);
    }

    @Test
    void enginesWithOneNamespaceDoNotCollideAndEachTakesItsOwnAway() throws JMException {
        Cupo first = start(limit("a", "rate=20/minute"));
        Cupo second = start(limit("a", "rate=20/minute"));
        String one = Jmx.register(first);
        String two = Jmx.register(second);
        call(second.limiter("a"), ANA, 2);
        assertThat(two).isEqualTo(one + "#2");
        assertThat(bean("type=Limit,application=" + one, LimitMXBean.class).getAllowed())
                .isZero();

        first.close();
        assertThat(names("application=" + one)).isEmpty();
        assertThat(bean("type=Limit,application=" + two, LimitMXBean.class).getAllowed())
                .isEqualTo(2);
    }
}
