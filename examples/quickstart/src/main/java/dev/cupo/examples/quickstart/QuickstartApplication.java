package dev.cupo.examples.quickstart;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

/** Nothing of Cupo's is registered here or in {@code web.xml}: having the jar in the WAR is enough. */
@ApplicationPath("/api")
public class QuickstartApplication extends Application {}
