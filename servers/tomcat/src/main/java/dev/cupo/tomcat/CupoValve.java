package dev.cupo.tomcat;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import org.apache.catalina.Context;
import org.apache.catalina.authenticator.Constants;
import org.apache.catalina.authenticator.FormAuthenticator;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.jspecify.annotations.Nullable;

/**
 * Applies an application's limits by address ahead of Tomcat's authentication, so that the 401s and 403s which no
 * filter sees are counted. Add it to an engine, a host or a context; it passes by the applications without Cupo.
 *
 * <p>It lives in the server's class loader, so it knows none of Cupo's classes: {@code dev.cupo.servlet.Forecourt}
 * describes the function that it calls.
 */
public final class CupoValve extends ValveBase {
    private static final String FORECOURT = "dev.cupo.forecourt.1";
    private static final String FORM_LOGIN = FORECOURT + ".form-login";

    public CupoValve() {
        super(true);
    }

    @Override
    public void invoke(Request request, Response response) throws IOException, ServletException {
        BiFunction<Object, Object, @Nullable IntConsumer> forecourt = forecourtOf(request.getContext());
        if (forecourt == null) {
            getNext().invoke(request, response);
            return;
        }
        boolean formLogin = isFormLogin(request);
        if (formLogin) {
            request.setAttribute(FORM_LOGIN, true);
        }
        IntConsumer departure = forecourt.apply(request, response);
        if (departure == null) {
            return;
        }
        int status = HttpServletResponse.SC_INTERNAL_SERVER_ERROR;
        try {
            getNext().invoke(request, response);
            status = formLogin && request.getPrincipal() == null
                    ? HttpServletResponse.SC_UNAUTHORIZED
                    : response.getStatus();
        } finally {
            departure.accept(status);
        }
    }

    @SuppressWarnings("unchecked")
    private static @Nullable BiFunction<Object, Object, @Nullable IntConsumer> forecourtOf(@Nullable Context context) {
        return context == null
                ? null
                : (BiFunction<Object, Object, @Nullable IntConsumer>)
                        context.getServletContext().getAttribute(FORECOURT);
    }

    private static boolean isFormLogin(Request request) {
        return request.getDecodedRequestURI().endsWith(Constants.FORM_ACTION)
                && request.getContext().getAuthenticator() instanceof FormAuthenticator;
    }
}
