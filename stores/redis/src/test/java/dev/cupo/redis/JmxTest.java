package dev.cupo.redis;

import static dev.cupo.testing.Policies.limit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.metrics.CupoMXBean;
import dev.cupo.metrics.Jmx;
import dev.cupo.metrics.LimitMXBean;
import dev.cupo.metrics.StoreMXBean;
import dev.cupo.redis.testing.RedisServer;
import dev.cupo.testing.StoreFixture;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

class JmxTest extends StoreFixture {
    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();

    @Override
    protected Map<String, String> storeProperties() {
        return Map.of("cupo.store.timeout", "5s");
    }

    private static void call(Cupo cupo, int times) {
        IntStream.range(0, times).forEach(call -> cupo.limiter("a").acquire(Facts.of("user", "ana")));
    }

    private ObjectName name(String type) throws JMException {
        Set<ObjectName> names = server.queryNames(new ObjectName("dev.cupo:type=" + type + ",*"), null);
        assertThat(names).hasSize(1);
        return names.iterator().next();
    }

    private <T> T bean(String type, Class<T> view) throws JMException {
        return JMX.newMXBeanProxy(server, name(type), view);
    }

    @Test
    void aStoreShowsItsLatencyAndFailuresButNotItsPassword() throws JMException {
        Cupo cupo;
        try (RedisServer redis = RedisServer.start().protect("hunter2")) {
            cupo = start(limit("a", "rate=20/minute") + "cupo.store = redis://:hunter2@" + redis.address());
            Jmx.register(cupo);
            call(cupo, 2);
        }
        call(cupo, 3);

        StoreMXBean store = bean("Store", StoreMXBean.class);
        assertThat(store.getCalls()).isGreaterThanOrEqualTo(3);
        assertThat(store.getFailures()).isPositive();
        assertThat(store.getOutages()).isEqualTo(1);
        assertThat(store.getLongestTimeMillis()).isPositive().isLessThan(store.getTotalTimeMillis());
        assertThat(bean("Limit", LimitMXBean.class).getUnchecked()).isEqualTo(3);
        CupoMXBean engine = bean("Cupo", CupoMXBean.class);
        assertThat(engine.getFailingStoreCount()).isEqualTo(1);
        assertThat(engine.getFailingStores())
                .containsExactly(ObjectName.unquote(name("Store").getKeyProperty("name")))
                .noneMatch(name -> name.contains("hunter2"));
    }
}
