package dev.cupo.suite.beans.app;

import dev.cupo.jakartaee.Fact;
import dev.cupo.jaxrs.NotRateLimited;
import dev.cupo.jaxrs.RateLimited;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.SessionScoped;
import java.io.Serializable;
import java.util.concurrent.CompletionStage;

/** Limited beans that are no resources. */
public final class Services {
    private Services() {}

    public interface Mailer {
        @RateLimited(name = "mail", rate = "9/minute", key = "company")
        void send(@Fact("company") String company);
    }

    @ApplicationScoped
    public static class Post implements Mailer {
        @Override
        public void send(String company) {}
    }

    @ApplicationScoped
    @RateLimited(name = "reports", rate = "1/minute", count = "2xx")
    public static class Reports {
        public void write(boolean fails) {
            if (fails) {
                throw new ArithmeticException();
            }
        }

        @NotRateLimited
        public void list() {}

        @NotRateLimited
        @RateLimited(name = "exports", concurrent = 1)
        public CompletionStage<String> export(CompletionStage<String> work) {
            return work;
        }
    }

    /** Deploys only if the interceptor can be passivated. */
    @SessionScoped
    public static class Basket implements Serializable {
        @RateLimited("pages")
        public void add() {}
    }
}
