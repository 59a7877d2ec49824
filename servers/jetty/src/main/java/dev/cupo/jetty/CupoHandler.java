package dev.cupo.jetty;

import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.security.SecurityHandler;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ContextHandler;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/**
 * Applies an application's limits by address ahead of Jetty's authentication, so that the 401s and 403s which no filter
 * sees are counted. Insert it in an ee10 or ee11 context; in one without Cupo it does nothing.
 *
 * <p>It lives in the server's class loader, so it knows none of Cupo's classes: {@code dev.cupo.servlet.Forecourt}
 * describes the function that it calls.
 */
public final class CupoHandler extends Handler.Wrapper {
    private static final String FORECOURT = "dev.cupo.forecourt.1";
    private static final String FORM_LOGIN = FORECOURT + ".form-login";

    private @Nullable SecurityHandler security;

    @Override
    protected void doStart() throws Exception {
        if (ContextHandler.getCurrentContextHandler() == null) {
            throw new IllegalStateException("A CupoHandler belongs inside an application's context, and limits nothing"
                    + " outside one. Add it with context.insertHandler(new CupoHandler()).");
        }
        super.doStart();
        security = getDescendant(SecurityHandler.class);
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        BiFunction<Object, Object, @Nullable IntConsumer> forecourt = forecourtOf(request);
        if (forecourt == null) {
            return super.handle(request, response, callback);
        }
        FormLogin login = FormLogin.in(request, security);
        if (login != null) {
            request.setAttribute(FORM_LOGIN, true);
        }
        IntConsumer departure = forecourt.apply(ServletView.REQUEST.of(request), ServletView.RESPONSE.of(request));
        if (departure == null) {
            callback.succeeded();
            return true;
        }
        Runnable depart = () ->
                departure.accept(login != null && login.failed() ? HttpStatus.UNAUTHORIZED_401 : response.getStatus());
        Callback departing = Callback.from(depart, callback);
        try {
            boolean handled = super.handle(login != null ? login : request, response, departing);
            if (!handled) {
                departure.accept(HttpStatus.NOT_FOUND_404);
            }
            return handled;
        } catch (Throwable failure) {
            departure.accept(HttpStatus.INTERNAL_SERVER_ERROR_500);
            throw failure;
        }
    }

    @SuppressWarnings("unchecked")
    private static @Nullable BiFunction<Object, Object, @Nullable IntConsumer> forecourtOf(Request request) {
        return (BiFunction<Object, Object, @Nullable IntConsumer>)
                request.getContext().getAttribute(FORECOURT);
    }
}
