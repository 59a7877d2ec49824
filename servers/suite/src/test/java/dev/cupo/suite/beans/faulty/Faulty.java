package dev.cupo.suite.beans.faulty;

import dev.cupo.Limiter;
import dev.cupo.jakartaee.Fact;
import dev.cupo.jakartaee.Limits;
import dev.cupo.jaxrs.RateLimited;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;

@ApplicationScoped
public class Faulty {
    @Inject
    @Limits("exprots")
    Limiter limiter;

    @RateLimited("epxorts")
    public void export(@Fact("compnay") String company) {}

    @RateLimited("exports")
    public static void unreachable() {}
}
