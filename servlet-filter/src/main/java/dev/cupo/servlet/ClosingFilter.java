package dev.cupo.servlet;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.FilterConfig;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Set;

/** The {@link Lineup#CLOSER}. It stands before every servlet, and steps aside in an application that has no need of it. */
final class ClosingFilter implements Filter {
    private final RateLimitFilter filter = new RateLimitFilter();
    private final Lineup lineup;

    private ClosingFilter(Lineup lineup) {
        this.lineup = lineup;
    }

    /**
     * Adds one, and returns what maps it. That is left until the application's listeners have run, so that it follows
     * the filters that code registers; by then the context may no longer list its servlets.
     */
    static Runnable register(String name, ServletContext context) {
        Lineup lineup = Installation.of(context).lineup();
        ClosingFilter closer = new ClosingFilter(lineup);
        FilterRegistration registration = CupoInitializer.add(name, closer, context);
        // Open Liberty ignores the name for all servlets here, but its list of them is a live view.
        Set<String> servlets =
                Hosts.isLiberty(context) ? context.getServletRegistrations().keySet() : Set.of(Lineup.ANY_SERVLET);
        Set<String> filters =
                Hosts.isLiberty(context) ? context.getFilterRegistrations().keySet() : null;
        // Jetty runs the filters with that name after all others, and among themselves in reverse.
        boolean matchAfter = !Hosts.isJetty(context);
        return () -> {
            servlets.forEach(servlet -> registration.addMappingForServletNames(
                    EnumSet.of(DispatcherType.REQUEST, DispatcherType.FORWARD), matchAfter, servlet));
            lineup.closerIsPlaced(closer, servlets, filters);
        };
    }

    @Override
    public void init(FilterConfig config) {
        filter.init(Lineup.CLOSER, config.getServletContext());
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (lineup.isNeeded(this)) {
            filter.doFilter(request, response, chain);
        } else {
            chain.doFilter(request, response);
        }
    }
}
