package dev.cupo.servlet;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;

/** Keeps the replayed body and the tapped response in force during asynchronous work. */
final class ScreenedRequest extends ReplayingRequest {
    private final ServletExchange exchange;
    private volatile @Nullable TappedAsyncContext context;

    ScreenedRequest(HttpServletRequest request, ServletExchange exchange) {
        super(request);
        this.exchange = exchange;
    }

    /** Left to itself, the context would hand out the container's own request and response. */
    @Override
    public AsyncContext startAsync() {
        return replays() || exchange.tapped() != null ? startAsync(this, exchange.response()) : super.startAsync();
    }

    @Override
    public AsyncContext startAsync(ServletRequest request, ServletResponse response) {
        AsyncContext started = super.startAsync(request, response);
        TappedResponse tapped = exchange.tapped();
        if (tapped == null) {
            return started;
        }
        tapped.goesAsynchronous();
        TappedAsyncContext followed = new TappedAsyncContext(started, tapped);
        context = followed;
        return followed;
    }

    @Override
    public AsyncContext getAsyncContext() {
        AsyncContext actual = super.getAsyncContext();
        TappedAsyncContext followed = context;
        return followed != null && actual != null ? followed : actual;
    }
}
