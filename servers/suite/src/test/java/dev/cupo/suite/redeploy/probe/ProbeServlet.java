package dev.cupo.suite.redeploy.probe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** Lists what the server's JVM holds, one item a line. */
@WebServlet("/jvm/*")
public final class ProbeServlet extends HttpServlet {

    private static final MBeanServer MBEANS = ManagementFactory.getPlatformMBeanServer();

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        try {
            byte[] lines =
                    list(request).map(item -> item + "\n").collect(joining()).getBytes(UTF_8);
            response.setContentLength(lines.length);
            response.getOutputStream().write(lines);
        } catch (JMException e) {
            throw new ServletException(e);
        }
    }

    private static Stream<?> list(HttpServletRequest request) throws JMException {
        return switch (request.getPathInfo()) {
            case "/pid" -> Stream.of(ProcessHandle.current().pid());
            case "/threads" -> Thread.getAllStackTraces().keySet().stream().map(Thread::getName);
            case "/mbeans" -> MBEANS.queryNames(null, null).stream();
            default -> copiesOf(request.getParameter("of"));
        };
    }

    /** One line for each class loader that has defined the class and survives a collection. */
    private static Stream<String> copiesOf(String className) throws JMException {
        ManagementFactory.getMemoryMXBean().gc();
        Object hierarchy = MBEANS.invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                "vmClassHierarchy",
                new Object[] {new String[] {className}},
                new String[] {String[].class.getName()});
        return hierarchy.toString().lines().filter(line -> line.contains(className));
    }
}
