package dev.cupo.client;

import java.io.ByteArrayOutputStream;
import java.net.http.HttpResponse.BodySubscriber;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow.Subscription;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the start of a body, chooses a subscriber by it, and gives that subscriber the whole body. */
@SuppressWarnings("FutureReturnValueIgnored") // The stages only order signals; failures go to the body.
final class PeekingSubscriber<T> implements BodySubscriber<T> {
    private final int limit;
    private final Function<byte[], BodySubscriber<T>> choice;
    private final ByteArrayOutputStream start = new ByteArrayOutputStream();

    private final CompletableFuture<T> body = new CompletableFuture<>();
    private final CompletableFuture<Subscription> upstream = new CompletableFuture<>();
    /** The chosen subscriber, once it has been given the start. Later signals wait for that. */
    private final CompletableFuture<BodySubscriber<T>> caughtUp = new CompletableFuture<>();

    private boolean chosen;

    PeekingSubscriber(int limit, Function<byte[], BodySubscriber<T>> choice) {
        this.limit = limit;
        this.choice = choice;
    }

    @Override
    public CompletionStage<T> getBody() {
        return body;
    }

    @Override
    public void onSubscribe(Subscription subscription) {
        upstream.complete(subscription);
        subscription.request(1);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
        if (chosen) {
            caughtUp.join().onNext(buffers); // Nothing more is requested until it has caught up.
            return;
        }
        for (ByteBuffer buffer : buffers) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.get(bytes);
            start.writeBytes(bytes);
        }
        if (start.size() < limit) {
            upstream.join().request(1);
        } else {
            choose();
        }
    }

    @Override
    public void onComplete() {
        if (!chosen) {
            choose();
        }
        caughtUp.thenAccept(BodySubscriber::onComplete).exceptionally(this::fail);
    }

    @Override
    public void onError(Throwable failure) {
        caughtUp.thenAccept(subscriber -> subscriber.onError(failure));
        body.completeExceptionally(failure);
    }

    private void choose() {
        chosen = true;
        try {
            byte[] bytes = start.toByteArray();
            BodySubscriber<T> subscriber = choice.apply(bytes);
            subscriber.onSubscribe(new Replay(subscriber, bytes));
            subscriber.getBody().thenAccept(body::complete).exceptionally(this::fail);
        } catch (RuntimeException e) {
            fail(e);
        }
    }

    private @Nullable Void fail(Throwable failure) {
        body.completeExceptionally(failure);
        upstream.thenAccept(Subscription::cancel);
        return null;
    }

    /** Meets the first unit of demand with the start of the body, and passes the rest upstream. */
    private final class Replay implements Subscription {
        private final BodySubscriber<T> subscriber;
        private final byte[] bytes;
        private final AtomicBoolean replayed = new AtomicBoolean();

        Replay(BodySubscriber<T> subscriber, byte[] bytes) {
            this.subscriber = subscriber;
            this.bytes = bytes;
        }

        @Override
        public void request(long n) {
            if (replayed.getAndSet(true)) {
                caughtUp.thenRun(() -> upstream.join().request(n));
                return;
            }
            subscriber.onNext(List.of(ByteBuffer.wrap(bytes)));
            caughtUp.complete(subscriber);
            if (n > 1) {
                request(n - 1);
            }
        }

        @Override
        public void cancel() {
            upstream.join().cancel();
        }
    }
}
