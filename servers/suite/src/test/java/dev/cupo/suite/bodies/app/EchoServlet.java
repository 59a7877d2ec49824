package dev.cupo.suite.bodies.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.annotation.MultipartConfig;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.TreeMap;

/** Reads the request and answers in the way that the last segment of the path names. */
@WebServlet(urlPatterns = "/echo/*", asyncSupported = true)
@MultipartConfig(maxFileSize = 100)
public final class EchoServlet extends HttpServlet {

    private interface Work {
        void run() throws IOException;
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        if (request.getDispatcherType() == DispatcherType.ERROR) {
            response.getWriter().print("error page");
            return;
        }
        String key = request.getHeader("Idempotency-Key");
        if (request.getDispatcherType() == DispatcherType.REQUEST) {
            response.setStatus(201);
            response.setIntHeader("X-Run", Runs.next(key));
            response.addHeader("Link", "</a>");
            response.addHeader("Link", "</b>");
            response.addCookie(new Cookie("session", "secret"));
            act(key, request, response);
        } else if (request.getPathInfo().endsWith("/form")) {
            printParameters(request, writer(response));
        } else if (request.getDispatcherType() == DispatcherType.FORWARD
                && request.getPathInfo().endsWith("/away")) {
            request.startAsync().dispatch();
        } else if (request.getPathInfo().endsWith("away")) {
            writer(response).print(request.getPathInfo().endsWith("/away") ? "stayed away" : "came back");
        } else {
            copy(request, response);
        }
    }

    private static void act(String key, HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        String path = request.getPathInfo();
        switch (path.substring(path.lastIndexOf('/') + 1)) {
            case "stream" -> copy(request, response);
            case "length" -> {
                response.setContentLength(request.getContentLength());
                copy(request, response);
            }
            case "reader" -> {
                response.setContentType("text/plain");
                response.setCharacterEncoding(request.getCharacterEncoding());
                request.getReader().transferTo(response.getWriter());
            }
            case "form" -> printParameters(request, writer(response));
            case "parts" -> printParts(request, writer(response));
            case "reset" -> {
                response.getOutputStream().print("discarded");
                response.resetBuffer();
                copy(request, response);
            }
            case "forward-form" -> request.getRequestDispatcher("form?a=new").forward(request, response);
            case "forward" -> request.getRequestDispatcher("target").forward(request, response);
            case "async-dispatch" -> request.startAsync().dispatch();
            case "forward-away" -> request.getRequestDispatcher("away").forward(request, response);
            case "complete-first" -> {
                request.startAsync().complete();
                copy(request, response);
            }
            case "async" -> {
                AsyncContext async = request.startAsync();
                later(async, () -> copy((HttpServletRequest) async.getRequest(), async.getResponse()));
            }
            case "non-blocking" -> NonBlockingEcho.start(request.startAsync());
            case "accepted-on-timeout" -> acceptOnTimeout(request.startAsync());
            case "timeout" -> request.startAsync().setTimeout(50);
            case "redirect" -> response.sendRedirect("/elsewhere");
            case "send-error" -> response.sendError(403);
            case "exception" -> throw new IllegalStateException("Thrown on purpose");
            case "held" -> Runs.awaitRelease(key);
            case "slow" -> writeSlowly(key, response);
            case "async-slow" -> later(request.startAsync(), () -> writeSlowly(key, response));
            default -> response.setStatus(404);
        }
    }

    private static void copy(HttpServletRequest request, ServletResponse response) throws IOException {
        response.setContentType("application/octet-stream");
        request.getInputStream().transferTo(response.getOutputStream());
    }

    private static PrintWriter writer(HttpServletResponse response) throws IOException {
        response.setContentType("text/plain;charset=UTF-8");
        return response.getWriter();
    }

    private static void printParameters(HttpServletRequest request, PrintWriter out) {
        new TreeMap<>(request.getParameterMap()).forEach((name, values) -> out.print(name + Arrays.toString(values)));
    }

    private static void printParts(HttpServletRequest request, PrintWriter out) throws IOException, ServletException {
        request.setCharacterEncoding("UTF-8");
        for (Part part : request.getParts()) {
            String content = new String(part.getInputStream().readAllBytes(), UTF_8);
            out.printf("%s %s %d %s|", part.getName(), part.getSubmittedFileName(), part.getSize(), content);
        }
        out.print(request.getParameter("title"));
    }

    /** Sends a first line, and once released, enough to find out that the client has gone. */
    private static void writeSlowly(String key, HttpServletResponse response) throws IOException {
        OutputStream out = response.getOutputStream();
        out.write("begun\n".getBytes(UTF_8));
        out.flush();
        Runs.awaitRelease(key);
        for (int i = 0; i < 200; i++) {
            out.write(new byte[1000]);
            out.flush();
        }
        out.write("ended".getBytes(UTF_8));
    }

    private static void later(AsyncContext async, Work work) {
        new Thread(() -> {
                    try {
                        work.run();
                        async.complete();
                    } catch (IOException | IllegalStateException e) {
                        System.err.println("Asynchronous work failed: " + e);
                    }
                })
                .start();
    }

    private static void acceptOnTimeout(AsyncContext async) {
        async.setTimeout(50);
        async.addListener(new AsyncListener() {
            @Override
            public void onTimeout(AsyncEvent event) throws IOException {
                HttpServletResponse response =
                        (HttpServletResponse) event.getAsyncContext().getResponse();
                response.setStatus(202);
                response.getWriter().print("queued");
                event.getAsyncContext().complete();
            }

            @Override
            public void onComplete(AsyncEvent event) {}

            @Override
            public void onError(AsyncEvent event) {}

            @Override
            public void onStartAsync(AsyncEvent event) {}
        });
    }
}
