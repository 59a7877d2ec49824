package dev.cupo.suite.beans.app;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

@ApplicationPath("api")
public class BeansApi extends Application {}
