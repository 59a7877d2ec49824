package dev.cupo.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.redis.Request.Command;
import dev.cupo.testing.Threads;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import redis.clients.jedis.Protocol;

@Timeout(30)
class BacklogTest {
    private final Backlog backlog = new Backlog();

    private void add(int calls) {
        for (int i = 0; i < calls; i++) {
            backlog.add(new Call(Command.of(Protocol.Command.PING), false));
        }
    }

    private Future<List<Call>> takeLater() {
        FutureTask<List<Call>> taking = new FutureTask<>(backlog::take);
        Thread thread = new Thread(taking);
        thread.start();
        Threads.await("it waits", () -> thread.getState() == Thread.State.WAITING);
        return taking;
    }

    @Test
    void aSecondBatchLeavesWhenItIsAsLargeAsTheFirst() throws Exception {
        add(3);
        assertThat(backlog.take()).hasSize(3);
        add(2);
        Future<List<Call>> second = takeLater();
        add(1);
        assertThat(second.get()).hasSize(3);
    }

    @Test
    void aSmallerOneLeavesWhenTheFirstHasLanded() throws Exception {
        add(3);
        List<Call> first = backlog.take();
        add(1);
        Future<List<Call>> second = takeLater();
        backlog.landed(first);
        assertThat(second.get()).hasSize(1);
    }

    @Test
    void aBatchIsBounded() throws Exception {
        add(300);
        assertThat(backlog.take()).hasSize(128);
        assertThat(backlog.take()).hasSize(128);
        assertThat(backlog.clear()).hasSize(44);
    }
}
