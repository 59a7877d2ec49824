package dev.cupo.suite.deployment.app;

import dev.cupo.suite.servlets.app.ActionServlet;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;

/** Registers servlets and their logins in code, when all initializers have run. */
public final class LateRegistrar implements ServletContextListener {
    @Override
    public void contextInitialized(ServletContextEvent event) {
        ServletContext context = event.getServletContext();
        context.addServlet("late", ActionServlet.class).addMapping("/app/late/*");
        context.addFilter("late-login", LoginFilter.class).addMappingForServletNames(null, true, "late");
        context.addServlet("later", ActionServlet.class).addMapping("/app/later/*");
        context.addFilter("later-login", LoginFilter.class).addMappingForUrlPatterns(null, true, "/app/later/*");
    }
}
