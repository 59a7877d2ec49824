package dev.cupo.suite.server;

import java.io.IOException;
import java.nio.file.Path;

/** A server product. All of them run in a process of their own and deploy the WARs dropped in a folder. */
interface Distribution {

    /** Lays out an instance in the empty folder {@code base}, which listens on that loopback port alone. */
    Instance configure(Path base, int port) throws IOException;

    LogLines logLines();

    record Instance(ProcessBuilder process, Path dropFolder) {}

    /** Regular expressions for what the server prints, where {@code %s} is a WAR's name without its extension. */
    record LogLines(String ready, String deployed, String failed, String undeployed) {}
}
