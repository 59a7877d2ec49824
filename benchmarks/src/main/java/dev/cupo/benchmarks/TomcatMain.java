package dev.cupo.benchmarks;

import java.nio.file.Path;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.util.scan.StandardJarScanner;

/** Serves unpacked WARs on Tomcat. The arguments are a port, their folder and their names. */
final class TomcatMain {
    private TomcatMain() {}

    public static void main(String[] arguments) throws LifecycleException {
        Tomcat tomcat = new Tomcat();
        tomcat.setBaseDir(arguments[1]);
        tomcat.setAddDefaultWebXmlToWebapp(false);
        tomcat.setPort(Integer.parseInt(arguments[0]));
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        tomcat.getConnector().setProperty("maxKeepAliveRequests", "-1");
        for (int i = 2; i < arguments.length; i++) {
            var context = tomcat.addWebapp(
                    "/" + arguments[i], Path.of(arguments[1], arguments[i]).toString());
            ((StandardJarScanner) context.getJarScanner()).setScanClassPath(false);
        }
        tomcat.start();
        System.out.println(WebServer.READY);
        tomcat.getServer().await();
    }
}
