package dev.cupo.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.Cupo;
import dev.cupo.Limiter;
import dev.cupo.store.KeyUsage;
import dev.cupo.testing.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Servers that share nothing but Redis. */
class ProcessesTest extends LiveFixture {

    @Test
    void twoAdmitExactlyTheQuotaOnOneRedis() throws IOException {
        admitExactlyTheQuota(Shared.redis().url());
    }

    @Test
    void twoAdmitExactlyTheQuotaOnACluster() throws IOException {
        admitExactlyTheQuota(Shared.cluster().url());
    }

    /** The company's window is shorter than the clocks are apart, so by its own clock one would see it empty. */
    private void admitExactlyTheQuota(String url) throws IOException {
        Application onTime = closing(new Application(url, namespace, Duration.ZERO));
        Application ahead = closing(new Application(url, namespace, Duration.ofSeconds(30)));
        assertThat(onTime.answer() + ahead.answer()).isZero();

        assertThat(flood(onTime, ahead, "large")).as("four keys of 100").isEqualTo(400);
        assertThat(flood(onTime, ahead, "small")).as("a company of 150").isEqualTo(150);
        Cupo cupo = start(url, Application.POLICY);
        for (String limit : List.of("address", "company", "key")) {
            List<KeyUsage> usages = new ArrayList<>();
            cupo.scan(limit, usages::add);
            assertThat(usages.stream().mapToLong(KeyUsage::used).sum())
                    .as(limit)
                    .isEqualTo(550);
        }
    }

    private static long flood(Application one, Application other, String company) throws IOException {
        one.order(company);
        other.order(company);
        return one.answer() + other.answer();
    }

    @Test
    void slotsAreHeldWhileTheirServerLivesAndReturnWhenItIsKilled() throws IOException {
        String url = Shared.redis().url();
        Application holder = closing(new Application(url, namespace, Duration.ZERO));
        Limiter slots = start(url, Application.POLICY).limiter("slots");
        holder.order("hold");
        assertThat(holder.answer() + holder.answer()).isEqualTo(3);

        long pastTheFirstLease = System.currentTimeMillis() + 2500;
        Threads.await("the first lease would have ended", () -> {
            assertThat(used(slots, ANA)).isEqualTo(3);
            return System.currentTimeMillis() > pastTheFirstLease;
        });
        holder.kill();
        Threads.await("the slots return", () -> used(slots, ANA) == 0);
        assertThat(slots.acquire(ANA, 3).allowed()).isTrue();
    }
}
