package dev.cupo.springboot;

import dev.cupo.servlet.CupoInitializer;
import dev.cupo.servlet.RateLimitFilter;
import dev.cupo.servlet.ServletCupo;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.concurrent.Callable;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.boot.web.servlet.ServletContextInitializer;
import org.springframework.context.annotation.Bean;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** A Spring Boot application, set up as the manual says. */
@SpringBootApplication
@RestController
class Shop {

    @Bean
    ServletContextInitializer cupo() {
        return context -> new CupoInitializer().onStartup(null, context);
    }

    /** Stands for the application's authentication, at the lowest precedence that a filter can have. */
    @Bean
    Filter login() {
        return (request, response, chain) -> {
            request.setAttribute("user", request.getParameter("user"));
            chain.doFilter(request, response);
        };
    }

    /** Stands for Spring Security, which has this order and answers a login by itself. */
    @Bean
    FilterRegistrationBean<Filter> security() {
        var filter = new FilterRegistrationBean<Filter>(
                (request, response, chain) -> ((HttpServletResponse) response).setStatus(401));
        filter.addUrlPatterns("/login");
        filter.setOrder(-100);
        return filter;
    }

    @Bean
    FilterRegistrationBean<RateLimitFilter> beforeLogin() {
        var filter = new FilterRegistrationBean<>(new RateLimitFilter());
        filter.addInitParameter("limits", "logins");
        filter.setOrder(-101);
        return filter;
    }

    @GetMapping({"/api/orders/{id}", "/api/me"})
    String order() {
        return "ok";
    }

    @GetMapping("/api/exports")
    String export(HttpServletRequest request) {
        ServletCupo.admission(request).require("exports");
        return "ok";
    }

    @GetMapping("/api/reports")
    Callable<String> report() {
        return () -> "ok";
    }
}
