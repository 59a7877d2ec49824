package dev.cupo.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class GateJmxTest {
    private static final String API = """
            cupo.namespace = watched
            cupo.store.dir = none
            cupo.limit.api.rate = 5/minute
            cupo.limit.api.paths = /*
            """;

    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();

    @RegisterExtension
    final Site site = new Site();

    private List<String> mbeans() throws JMException {
        return server.queryNames(new ObjectName("dev.cupo:application=watched,*"), null).stream()
                .map(name -> name.getKeyProperty("type") + " " + name.getKeyProperty("name"))
                .toList();
    }

    @Test
    void mbeansComeUnaskedFollowAReloadAndGoAtTheEnd(@TempDir Path folder) throws IOException, JMException {
        Path file = Files.writeString(folder.resolve("cupo.properties"), API + "cupo.limit.old.like = api");
        Gate gate = site.deploy("cupo.config = " + file.toUri());
        site.get("/").send();
        assertThat(mbeans()).containsOnly("Cupo null", "Limit api", "Limit old");

        Files.writeString(file, API + "cupo.limit.new.like = api");
        gate.reload();
        site.get("/").send();
        assertThat(mbeans()).containsOnly("Cupo null", "Limit api", "Limit new");
        assertThat(server.getAttribute(new ObjectName("dev.cupo:type=Limit,application=watched,name=api"), "Allowed"))
                .isEqualTo(2L);

        gate.close();
        assertThat(mbeans()).isEmpty();
    }

    @Test
    void aPropertyTurnsThemOff() throws JMException {
        site.deploy(API + "cupo.metrics.jmx = false");

        assertThat(mbeans()).isEmpty();
    }
}
