package dev.cupo.suite.servlets.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.Cupo;
import dev.cupo.Decision;
import dev.cupo.Facts;
import dev.cupo.QuotaOverride;
import dev.cupo.servlet.ServletCupo;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Does what the last segment of the path names, so that any action can be put under any limit. */
@WebServlet(urlPatterns = "/*", asyncSupported = true)
public final class ActionServlet extends HttpServlet {

    private static final Queue<AsyncContext> HELD = new ConcurrentLinkedQueue<>();
    private static final AtomicInteger RUNS = new AtomicInteger();

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        if (request.getDispatcherType() == DispatcherType.REQUEST) {
            act(request, response);
        } else if (request.getAttribute("hold") != null) {
            hold(request.startAsync());
        } else if (request.getAttribute("throw") != null) {
            request.removeAttribute("throw");
            startAndThrow(request);
        } else {
            response.getWriter().print("dispatched " + request.getDispatcherType());
        }
    }

    private void act(HttpServletRequest request, HttpServletResponse response) throws IOException, ServletException {
        String path = Objects.toString(request.getPathInfo(), "/");
        String folder = path.substring(0, path.lastIndexOf('/') + 1);
        String target = folder + "target";
        switch (path.substring(folder.length())) {
            case "status" -> response.setStatus(status(request));
            case "send-error" -> response.sendError(403);
            case "redirect" -> response.sendRedirect("target");
            case "reset" -> {
                response.getWriter().print("discarded");
                response.reset();
                response.setStatus(202);
            }
            case "flush" -> response.flushBuffer();
            case "exception" -> throw new IllegalStateException("Thrown on purpose");
            case "error" -> throw new AssertionError("Thrown on purpose");

            case "forward" -> request.getRequestDispatcher(target).forward(request, response);
            case "include" -> request.getRequestDispatcher(target).include(request, response);
            case "async-dispatch" -> request.startAsync().dispatch(target);
            case "async-status" -> later(request.startAsync(), status(request));
            case "async-timeout" -> request.startAsync().setTimeout(50);
            case "async-exception" -> startAndThrow(request);
            case "async-exception-after-dispatch" -> {
                request.setAttribute("throw", true);
                request.startAsync().dispatch(target);
            }

            case "hold" -> hold(request.startAsync());
            case "hold-briefly" -> {
                request.startAsync().setTimeout(300);
                announce(response);
            }
            case "hold-after-dispatch" -> {
                request.setAttribute("hold", true);
                request.startAsync().dispatch(target);
            }
            case "finish" ->
                Stream.generate(HELD::poll).takeWhile(Objects::nonNull).forEach(AsyncContext::complete);
            case "stream" -> streamUntilTheClientLeaves(response);
            case "async-stream" -> streamInBackground(request.startAsync());

            case "require" -> ServletCupo.admission(request).require(request.getParameter("limit"));
            case "refund" -> ServletCupo.admission(request).refund(request.getParameter("limit"));
            case "forgive" -> ServletCupo.admission(request).reset(request.getParameter("limit"));
            case "acquire" -> acquire(request.getParameter("limit"), response);

            case "override" -> override(request.getParameter("limit"), Long.parseLong(request.getParameter("quota")));
            case "shadow-refused" ->
                response.getWriter()
                        .print(cupo().statistics(request.getParameter("limit")).shadowRefused());
            case "create" -> create(request, response);
            case "field" -> response.getWriter().print(request.getParameter("field"));
            default -> response.getWriter().print("done");
        }
    }

    private static int status(HttpServletRequest request) {
        return Integer.parseInt(request.getParameter("is"));
    }

    private static void later(AsyncContext async, int status) {
        async.start(() -> {
            ((HttpServletResponse) async.getResponse()).setStatus(status);
            async.complete();
        });
    }

    private static void startAndThrow(HttpServletRequest request) {
        request.startAsync().setTimeout(200);
        throw new IllegalStateException("Thrown on purpose");
    }

    private static void hold(AsyncContext async) throws IOException {
        HELD.add(async);
        announce(async.getResponse());
    }

    private static void announce(ServletResponse response) throws IOException {
        response.setContentType("text/event-stream");
        response.getWriter().print("data: held\n\n");
        response.flushBuffer();
    }

    private static void streamUntilTheClientLeaves(ServletResponse response) throws IOException {
        byte[] block = new byte[8192];
        while (true) {
            response.getOutputStream().write(block);
            response.flushBuffer();
        }
    }

    private static void streamInBackground(AsyncContext async) {
        CountDownLatch done = new CountDownLatch(1);
        async.addListener(new AwaitingWriter(done));
        async.start(() -> {
            try {
                streamUntilTheClientLeaves(async.getResponse());
            } catch (IOException clientLeft) {
                async.complete();
            } finally {
                done.countDown();
            }
        });
    }

    /** Tomcat reuses a failed request once this returns, and a writer still at work would then end the next one. */
    private record AwaitingWriter(CountDownLatch done) implements AsyncListener {
        @Override
        public void onError(AsyncEvent event) {
            try {
                boolean unused = done.await(2, TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }

        @Override
        public void onComplete(AsyncEvent event) {}

        @Override
        public void onTimeout(AsyncEvent event) {}

        @Override
        public void onStartAsync(AsyncEvent event) {}
    }

    /** As a background worker would: through the application's {@code Cupo}, with no request. */
    private void acquire(String limit, HttpServletResponse response) throws IOException {
        try (Decision decision = cupo().limiter(limit).acquire(Facts.of("team", "red"))) {
            response.getWriter().print(decision.allowed());
        }
    }

    private void override(String limit, long quota) {
        cupo().setOverride(new QuotaOverride(limit, "team", "red", quota, "eva", "another plan", null));
    }

    private Cupo cupo() {
        return ServletCupo.of(getServletContext());
    }

    /** Answers differently each time that it runs. */
    private static void create(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String body = new String(request.getInputStream().readAllBytes(), UTF_8);
        int run = RUNS.incrementAndGet();
        response.setStatus(201);
        response.setHeader("Location", "/orders/" + run);
        response.addHeader("Set-Cookie", "run=" + run);
        response.setContentType("text/plain;charset=UTF-8");
        response.getWriter().print(run + " " + body);
    }
}
