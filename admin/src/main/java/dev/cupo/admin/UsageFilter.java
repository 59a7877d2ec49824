package dev.cupo.admin;

import dev.cupo.Facts;
import dev.cupo.admin.reply.Problem;
import dev.cupo.admin.reply.Replies;
import dev.cupo.http.Reply;
import dev.cupo.limit.Limit;
import dev.cupo.limit.Statuses;
import dev.cupo.servlet.Bridge;
import dev.cupo.servlet.ServletCupo;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;

/** Answers at {@code cupo.publish.usage}, after the application's filters have said who is calling. */
final class UsageFilter extends HttpFilter {
    private static final String EXPECTED = UsageFilter.class.getName();

    private final transient Office office;

    UsageFilter(Office office) {
        this.office = office;
    }

    /** Marks a request as this filter's, and spares it every limit but those that count failures, such as 401s. */
    static void expect(HttpServletRequest request) {
        request.setAttribute(EXPECTED, true);
        Bridge.exempt(request, UsageFilter::countsSuccesses);
    }

    static boolean countsSuccesses(Limit limit) {
        Statuses counted = limit.counting().statuses();
        return counted == null || counted.contains(HttpServletResponse.SC_OK);
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (request.getAttribute(EXPECTED) == null) {
            chain.doFilter(request, response);
            return;
        }
        Reply reply;
        try {
            reply = Bridge.identify(request).orElseGet(() -> usage(request));
        } catch (Problem problem) {
            reply = problem.reply();
        }
        Bridge.send(reply, response);
    }

    private Reply usage(HttpServletRequest request) {
        Problem.requireMethod("GET", request.getMethod());
        Facts facts = ServletCupo.admission(request).facts();
        Set<String> supplied =
                office.state().gate().cupo().engine().policy().vocabulary().supplied();
        if (!supplied.isEmpty()
                && request.getUserPrincipal() == null
                && supplied.stream().allMatch(fact -> facts.get(fact) == null)) {
            throw new Problem(401, "Send the credentials that you send with other requests.")
                    .with("WWW-Authenticate", "Bearer");
        }
        return Replies.json(200, Published.usage(request));
    }
}
