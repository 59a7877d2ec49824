package dev.cupo.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.Decision;
import dev.cupo.admin.api.Operator;
import dev.cupo.admin.reply.Problem;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.Principal;
import java.util.Optional;

/** Says who is calling the console, if they may. */
final class Doorman {
    private static final String AUTHORIZATION = "Authorization";
    private static final String BEARER = "Bearer ";

    private final Options options;
    private final Throttle throttle;

    Doorman(Options options, Throttle throttle) {
        this.options = options;
        this.throttle = throttle;
    }

    /**
     * The administrator.
     *
     * @throws Problem if the credentials are absent or wrong, the user lacks the role, or the address has failed too
     *     often. It then learns nothing of its credentials, not even that they are right
     */
    Operator admit(HttpServletRequest request, HttpServletResponse response) throws IOException {
        return identify(request, response)
                .orElseThrow(() -> new Problem(401, "Send the administrator's token as a bearer token, or sign in.")
                        .with("WWW-Authenticate", "Bearer realm=\"Cupo\""));
    }

    /** Has the container ask a browser for credentials, in its own way, unless that has some. */
    void challenge(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (options.role() != null && request.getUserPrincipal() == null && request.getHeader(AUTHORIZATION) == null) {
            signIn(request, response);
        }
    }

    private Optional<Operator> identify(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String authorization = request.getHeader(AUTHORIZATION);
        String role = options.role();
        if (role != null && request.isUserInRole(role)) {
            return user(request, role);
        }
        String token = options.token();
        if (authorization != null && token != null && isBearer(authorization)) {
            return isToken(authorization.substring(BEARER.length()).strip(), token, request)
                    ? Optional.of(new Operator(null))
                    : Optional.empty();
        }
        if (role != null && authorization != null && request.getUserPrincipal() == null) {
            signIn(request, response);
        }
        return role == null ? Optional.empty() : user(request, role);
    }

    private static boolean isBearer(String authorization) {
        return authorization.regionMatches(true, 0, BEARER, 0, BEARER.length());
    }

    private boolean isToken(String offered, String token, HttpServletRequest request) {
        // One at a time, or an operator's parallel requests would hold the allowance against each other.
        synchronized (throttle) {
            Decision guess = throttle.guess(request);
            // Its time depends on the length of the first argument alone.
            boolean right = MessageDigest.isEqual(offered.getBytes(UTF_8), token.getBytes(UTF_8));
            if (right) {
                guess.refund();
            }
            return right;
        }
    }

    /** Has the container check the request's credentials. Without any, it writes its own challenge. */
    private void signIn(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Decision guess = throttle.guess(request);
        try {
            request.authenticate(response);
        } catch (ServletException notAuthenticated) {
            return;
        }
        if (request.getUserPrincipal() != null || request.getHeader(AUTHORIZATION) == null) {
            guess.refund();
        }
    }

    private static Optional<Operator> user(HttpServletRequest request, String role) {
        Principal principal = request.getUserPrincipal();
        if (principal != null && !request.isUserInRole(role)) {
            throw new Problem(403, "Your account lacks the role that cupo.admin.role names.");
        }
        return Optional.ofNullable(principal).map(user -> new Operator(user.getName()));
    }
}
