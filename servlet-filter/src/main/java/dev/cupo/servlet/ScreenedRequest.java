package dev.cupo.servlet;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;

/** Keeps the replayed body and the tapped response in force during asynchronous work. */
final class ScreenedRequest extends ReplayingRequest {
    private final ServletExchange exchange;
    private volatile @Nullable AsyncContext context;

    ScreenedRequest(HttpServletRequest request, ServletExchange exchange) {
        super(request);
        this.exchange = exchange;
    }

    /** Left to itself, the context would hand out the container's own request and response. */
    @Override
    public AsyncContext startAsync() {
        return replays() || exchange.tapped() != null
                ? follow(super.startAsync(this, exchange.response()), pathBeforeForward())
                : super.startAsync();
    }

    /** Without arguments, startAsync leads a dispatch back to where the request was before any forward. */
    private @Nullable String pathBeforeForward() {
        return getDispatcherType() == DispatcherType.FORWARD
                        && getAttribute(RequestDispatcher.FORWARD_REQUEST_URI) instanceof String uri
                ? ServletExchange.afterContext(uri, getServletContext().getContextPath())
                : null;
    }

    @Override
    public AsyncContext startAsync(ServletRequest request, ServletResponse response) {
        return follow(super.startAsync(request, response), null);
    }

    private AsyncContext follow(AsyncContext started, @Nullable String home) {
        TappedResponse tapped = exchange.tapped();
        if (tapped != null) {
            tapped.goesAsynchronous();
        }
        AsyncContext followed =
                tapped == null && home == null ? started : new ScreenedAsyncContext(started, tapped, home);
        context = followed;
        return followed;
    }

    @Override
    public AsyncContext getAsyncContext() {
        AsyncContext actual = super.getAsyncContext();
        AsyncContext followed = context;
        return followed != null && actual != null ? followed : actual;
    }
}
