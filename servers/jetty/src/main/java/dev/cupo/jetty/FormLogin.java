package dev.cupo.jetty;

import org.eclipse.jetty.security.SecurityHandler;
import org.eclipse.jetty.security.authentication.FormAuthenticator;
import org.eclipse.jetty.security.authentication.SessionAuthentication;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Session;
import org.jspecify.annotations.Nullable;

/** An attempt at a FORM login. Jetty redirects whether it succeeds or fails, so only the session tells which. */
final class FormLogin extends Request.Wrapper {
    private volatile @Nullable Session session;
    private volatile @Nullable Object earlierLogin;

    private FormLogin(Request request) {
        super(request);
    }

    /** Null if the request is no such attempt. */
    static @Nullable FormLogin in(Request request, @Nullable SecurityHandler security) {
        return security != null
                        && security.getAuthenticator() instanceof FormAuthenticator form
                        && form.isJSecurityCheck(Request.getPathInContext(request))
                ? new FormLogin(request)
                : null;
    }

    /** The authenticator must ask for the session before it can record a login there. */
    @Override
    public @Nullable Session getSession(boolean create) {
        Session current = super.getSession(create);
        if (session == null) {
            session = current;
            earlierLogin = login();
        }
        return current;
    }

    @SuppressWarnings("ReferenceEquality") // A user who is signed in may be guessing at another's password.
    boolean failed() {
        Object login = login();
        return login == null || login == earlierLogin;
    }

    private @Nullable Object login() {
        Session known = session;
        return known != null && known.isValid()
                ? known.getAttribute(SessionAuthentication.AUTHENTICATED_ATTRIBUTE)
                : null;
    }
}
