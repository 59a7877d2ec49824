package dev.cupo.metrics;

import dev.cupo.Cupo;
import dev.cupo.Statistics;
import dev.cupo.store.StoreStatistics;
import java.lang.System.Logger.Level;
import java.lang.management.ManagementFactory;
import java.util.function.Supplier;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** An engine's MBeans, in the platform's server. A web application has them unless {@code cupo.metrics.jmx} is false. */
public final class Jmx {
    private static final System.Logger LOG = System.getLogger("dev.cupo");

    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    private final String application;

    private Jmx(String application) {
        this.application = application;
    }

    /**
     * Registers MBeans for the engine, which follow its reloads and go when it is closed.
     *
     * @return the {@code application} in their names: the namespace, numbered if another engine in this JVM has that
     */
    public static String register(Cupo cupo) {
        String namespace = cupo.engine().policy().stores().namespace();
        Jmx jmx = new Jmx(namespace);
        for (int number = 2; !jmx.claim(cupo); number++) {
            jmx = new Jmx(namespace + "#" + number);
        }
        jmx.new Parts().follow(cupo);
        return jmx.application;
    }

    /** The engine's own MBean holds the name, also against a copy of this class in another application. */
    private boolean claim(Cupo cupo) {
        try {
            cupo.engine().whenClosed(add(new MBeans.Engine(cupo), "type=Cupo", ""));
            return true;
        } catch (InstanceAlreadyExistsException taken) {
            return false;
        } catch (JMException e) {
            throw new IllegalStateException("Cannot register the MBean of " + application, e);
        }
    }

    private Runnable add(Object bean, String type, String rest) throws JMException {
        ObjectName name = new ObjectName("dev.cupo:" + type + ",application=" + value(application) + rest);
        server.registerMBean(bean, name);
        return () -> {
            try {
                server.unregisterMBean(name);
            } catch (JMException e) {
                LOG.log(Level.WARNING, "Cannot unregister " + name, e);
            }
        };
    }

    private static String value(String text) {
        return text.matches("[\\w./#-]+") ? text : ObjectName.quote(text);
    }

    private final class Parts implements Exporter {
        @Override
        public Runnable limit(String name, Supplier<Statistics> statistics) {
            return part(new MBeans.Limit(statistics), "type=Limit", name);
        }

        @Override
        public Runnable store(String name, Supplier<StoreStatistics> statistics) {
            return part(new MBeans.Store(statistics), "type=Store", name);
        }

        private Runnable part(Object bean, String type, String name) {
            try {
                return add(bean, type, ",name=" + value(name));
            } catch (JMException e) {
                throw new IllegalStateException("Cannot register the MBean of " + name, e);
            }
        }
    }
}
