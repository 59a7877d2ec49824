package dev.cupo.servlet;

import static jakarta.servlet.http.HttpServletResponse.SC_UNAUTHORIZED;

import dev.cupo.http.Passage;
import dev.cupo.http.Reply;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A request that the {@link Forecourt} has admitted. If it reaches a filter, a {@link Visit} takes it over. */
final class Arrival {
    private static final String ATTRIBUTE = Arrival.class.getName();

    private final Installation installation;
    private final Passage passage;
    private final boolean formLogin;
    private volatile @Nullable Lifespan lifespan;

    private Arrival(Installation installation, Passage passage, boolean formLogin) {
        this.installation = installation;
        this.passage = passage;
        this.formLogin = formLogin;
    }

    static @Nullable Arrival of(ServletRequest request, Installation installation) {
        return request.getAttribute(ATTRIBUTE) instanceof Arrival arrival && arrival.installation == installation
                ? arrival
                : null;
    }

    /** Applies the limits by address, and returns null if it has sent their refusal. */
    static @Nullable Arrival begin(HttpServletRequest request, HttpServletResponse response, Installation installation)
            throws IOException {
        boolean formLogin = request.getAttribute(Forecourt.FORM_LOGIN) != null;
        HttpServletRequest routed = formLogin ? new FormLogin(request) : request;
        ServletExchange exchange = new ServletExchange(routed, response, installation);
        Passage passage = installation.gate().open(exchange);
        Reply refusal =
                passage.approach(exchange, installation.limitsAhead(routed)).orElse(null);
        if (refusal != null) {
            passage.settle(refusal.status());
            Responses.send(refusal, response);
            return null;
        }
        // The container gives no notice before it sends a 401, so the headers expect one until a filter is reached.
        passage.foresee(SC_UNAUTHORIZED);
        Arrival arrival = new Arrival(installation, passage, formLogin);
        request.setAttribute(ATTRIBUTE, arrival);
        request.setAttribute(Visit.ADMISSION, passage.admission());
        return arrival;
    }

    Passage passage() {
        return passage;
    }

    void handOverTo(Lifespan successor, int status) {
        lifespan = successor;
        if (!formLogin) {
            passage.foresee(status);
        }
    }

    /** The page that follows a failed login may pass the filters as a 200: only the server knows what it counts as. */
    boolean awaitsServersVerdict() {
        return formLogin;
    }

    /** The request has returned to the server. */
    void depart(int status) {
        Lifespan successor = lifespan;
        if (successor == null || !successor.isAsynchronous()) {
            passage.settle(status);
        }
    }

    /** Servers take a login by any method and in any folder, and a limit on it must meet them all. */
    private static final class FormLogin extends HttpServletRequestWrapper {
        FormLogin(HttpServletRequest request) {
            super(request);
        }

        @Override
        public String getMethod() {
            return "POST";
        }

        @Override
        public String getServletPath() {
            return "/j_security_check";
        }

        @Override
        public @Nullable String getPathInfo() {
            return null;
        }
    }
}
