package dev.cupo.admin;

import dev.cupo.admin.api.Operator;
import dev.cupo.admin.console.ConsolePage;
import dev.cupo.admin.publish.Brochure;
import dev.cupo.admin.publish.LimitsJson;
import dev.cupo.admin.publish.LimitsPage;
import dev.cupo.admin.publish.PublishOptions;
import dev.cupo.admin.publish.Words;
import dev.cupo.admin.reply.Problem;
import dev.cupo.http.Reply;
import dev.cupo.servlet.Bridge;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Answers for the console and the published limits. The jar registers it before the application's filters, so that no
 * limit starves it and no servlet's mapping hides it. Where one of those filters authenticates administrators, declare
 * this one in {@code web.xml} after it.
 */
public final class AdminFilter extends HttpFilter {
    private static final String API = "/api/";

    private transient @Nullable Office office;

    @Override
    public void init() {
        office = Office.of(getServletContext());
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        Office.State state = Objects.requireNonNull(office, "init").state();
        Throttle throttle = state.throttle();
        Reply reply;
        try {
            reply = throttle == null ? null : answer(request, response, state, throttle);
        } catch (Problem problem) {
            reply = problem.reply();
        }
        if (reply == null) {
            chain.doFilter(request, response);
        } else {
            Bridge.send(reply, response);
        }
    }

    /** Whether the request is for one of this module's pages. */
    static boolean answers(HttpServletRequest request, Options options) {
        // Filters never see a request that no servlet is mapped to.
        if (request.getServletPath() == null) {
            return false;
        }
        String path = path(request);
        return options.withinAdmin(path) != null || options.publish().serves(path);
    }

    private @Nullable Reply answer(
            HttpServletRequest request, HttpServletResponse response, Office.State state, Throttle throttle)
            throws IOException {
        String path = path(request);
        Options options = state.options();
        String within = options.withinAdmin(path);
        if (within != null) {
            return administer(within, request, response, state, new Doorman(options, throttle));
        }
        PublishOptions publish = options.publish();
        if (!publish.serves(path)) {
            return null;
        }
        throttle.read(request);
        if (path.equals(publish.usage())) {
            UsageFilter.expect(request);
            return null;
        }
        Problem.requireMethod("GET", request.getMethod());
        Brochure brochure = Objects.requireNonNull(office).brochure(Words.askedBy(request, state.gate()));
        return path.equals(publish.page()) ? LimitsPage.of(brochure) : LimitsJson.of(brochure);
    }

    private static Reply administer(
            String path, HttpServletRequest request, HttpServletResponse response, Office.State state, Doorman doorman)
            throws IOException {
        if (path.isEmpty()) {
            return console(request, response, state.options(), doorman);
        }
        CrossSite.refuse(request);
        Operator operator = doorman.admit(request, response);
        if (!path.startsWith(API)) {
            throw new Problem(404, "There is no such page.");
        }
        return Objects.requireNonNull(state.api()).answer(path.substring(API.length()), request, operator);
    }

    /** The page holds no data, and is where one signs in, so it is the body of a refusal too. */
    private static Reply console(
            HttpServletRequest request, HttpServletResponse response, Options options, Doorman doorman)
            throws IOException {
        Problem.requireMethod("GET", request.getMethod());
        Reply page = ConsolePage.of(options.token() != null, options.role() != null);
        try {
            if ("sign-in".equals(request.getQueryString())) {
                doorman.challenge(request, response);
            }
            doorman.admit(request, response);
            return page;
        } catch (Problem problem) {
            return problem.shownAs(page);
        }
    }

    /** Decoded and normalised by the container, with no trailing slash. */
    private static String path(HttpServletRequest request) {
        String info = request.getPathInfo();
        String path = info == null ? request.getServletPath() : request.getServletPath() + info;
        return path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }
}
