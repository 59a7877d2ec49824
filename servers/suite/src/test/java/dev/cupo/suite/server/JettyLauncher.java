package dev.cupo.suite.server;

import dev.cupo.jetty.CupoHandler;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.jetty.security.HashLoginService;
import org.eclipse.jetty.security.LoginService;
import org.eclipse.jetty.security.UserStore;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.handler.ContextHandler;
import org.eclipse.jetty.server.handler.ContextHandlerCollection;
import org.eclipse.jetty.util.security.Password;

/** An embedded Jetty that runs the WARs in a folder. Its arguments are the environment, the port and the folder. */
public final class JettyLauncher {

    private final ContextHandlerCollection contexts = new ContextHandlerCollection(true);
    private final Map<Path, ContextHandler> deployed = new HashMap<>();
    private final String environment;

    private JettyLauncher(String environment) {
        this.environment = environment;
    }

    public static void main(String[] arguments) throws Exception {
        JettyLauncher launcher = new JettyLauncher(arguments[0]);
        Server server =
                new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[1])));
        server.addBean(realm());
        server.setHandler(launcher.contexts);
        server.start();
        launcher.watch(Path.of(arguments[2]));
    }

    private static LoginService realm() {
        UserStore users = new UserStore();
        users.addUser("ana", new Password("right"), new String[] {"staff"});
        users.addUser("luis", new Password("right"), new String[] {"guest"});
        HashLoginService realm = new HashLoginService("suite");
        realm.setUserStore(users);
        return realm;
    }

    private void watch(Path folder) throws Exception {
        try (WatchService changes = folder.getFileSystem().newWatchService()) {
            WatchKey key = folder.register(
                    changes, StandardWatchEventKinds.ENTRY_CREATE, StandardWatchEventKinds.ENTRY_DELETE);
            System.out.println("Launcher: ready");
            do {
                for (WatchEvent<?> event : changes.take().pollEvents()) {
                    Path war = folder.resolve((Path) event.context());
                    if (deployed.containsKey(war)) {
                        undeploy(war);
                    } else {
                        deploy(war);
                    }
                }
            } while (key.reset());
        }
    }

    private void deploy(Path war) throws Exception {
        String path = "/" + war.getFileName().toString().replace(".war", "");
        ContextHandler context = Class.forName("org.eclipse.jetty." + environment + ".webapp.WebAppContext")
                .asSubclass(ContextHandler.class)
                .getConstructor(String.class, String.class)
                .newInstance(war.toString(), path);
        if (Boolean.getBoolean("suite.everyWar")) {
            context.insertHandler(new CupoHandler());
        }
        deployed.put(war, context);
        contexts.addHandler(context);
        context.start();
        System.out.println("Launcher: " + (context.isAvailable() ? "deployed " : "failed ") + path);
    }

    private void undeploy(Path war) throws Exception {
        ContextHandler context = deployed.remove(war);
        context.stop();
        contexts.removeHandler(context);
        System.out.println("Launcher: undeployed " + context.getContextPath());
    }
}
