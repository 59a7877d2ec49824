package dev.cupo.benchmarks;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.eclipse.jetty.ee10.webapp.WebAppContext;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.handler.ContextHandlerCollection;

/** Serves unpacked WARs on Jetty. The arguments are a port, their folder and their names. */
final class JettyMain {
    private JettyMain() {}

    public static void main(String[] arguments) throws Exception {
        Server jetty =
                new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[0])));
        ContextHandlerCollection contexts = new ContextHandlerCollection();
        for (int i = 2; i < arguments.length; i++) {
            contexts.addHandler(
                    new WebAppContext(Path.of(arguments[1], arguments[i]).toString(), "/" + arguments[i]));
        }
        jetty.setHandler(contexts);
        jetty.start();
        System.out.println(WebServer.READY);
    }
}
