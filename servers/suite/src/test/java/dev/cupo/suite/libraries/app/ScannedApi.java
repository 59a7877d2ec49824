package dev.cupo.suite.libraries.app;

import dev.cupo.jaxrs.RateLimited;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

/** Lists nothing, so the server scans the whole WAR, Cupo's jars included. */
@ApplicationPath("/api")
@RateLimited(name = "whole-api", rate = "3/minute")
public class ScannedApi extends Application {}
