package dev.cupo.suite.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Payara Micro, without its data grid and without phoning home. */
record PayaraMicro(String version) implements Distribution {

    @Override
    public Instance configure(Path base, int port) throws IOException {
        Path root = Files.createDirectory(base.resolve("root"));
        ProcessBuilder process = Jvm.java(
                Jvm.CLEAR_SOFT_REFERENCES,
                "-Djava.io.tmpdir=" + Files.createDirectory(base.resolve("temp")),
                // Hazelcast is still a JCache provider here. Should a fault ever start it, it stays on this machine.
                "-Dhazelcast.phone.home.enabled=false",
                "-Dhazelcast.socket.bind.any=false",
                "-Dhazelcast.local.localAddress=127.0.0.1",
                "-Dhz.network.join.multicast.enabled=false",
                "-Dhz.network.join.autodetection.enabled=false",
                "-jar",
                Artifacts.file("fish.payara.extras:payara-micro:" + version).toString(),
                // Never add --nocluster: it overrides this, and the data grid then listens on every interface.
                "--nohazelcast",
                "--disablephonehome",
                "--port",
                Integer.toString(port),
                "--rootdir",
                root.toString(),
                "--prebootcommandfile",
                Artifacts.copyConfiguration("payara.txt", base.resolve("preboot.txt"))
                        .toString());
        return new Instance(process, root.resolve("autodeploy"));
    }

    @Override
    public LogLines logLines() {
        // The deployer prints bare message ids: 02027 begins a deployment, 02026 a removal, 02035 is success, 02036
        // failure.
        return new LogLines(
                "Payara Micro .* ready in",
                "%s was successfully deployed",
                "-02027(?s:(?!.*-02035).*)-02036",
                "-02026(?s:.*)-02035");
    }
}
