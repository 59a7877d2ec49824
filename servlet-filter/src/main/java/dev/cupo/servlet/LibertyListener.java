package dev.cupo.servlet;

import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;

/**
 * Open Liberty runs an initializer's listener before the application's, and a jar's after them. So this one puts a new
 * closing filter behind what they have registered. It is public only for the container.
 */
@WebListener
public final class LibertyListener implements ServletContextListener {
    @Override
    public void contextInitialized(ServletContextEvent event) {
        ServletContext context = event.getServletContext();
        if (Hosts.isLiberty(context) && context.getFilterRegistration(Lineup.OPENER) != null) {
            ClosingFilter.register(Lineup.SECOND_CLOSER, context).run();
        }
    }
}
