package dev.cupo.jakartaee;

import dev.cupo.Account;
import dev.cupo.Facts;
import dev.cupo.Verdict;
import dev.cupo.http.Admission;
import dev.cupo.http.Gate;
import jakarta.annotation.Priority;
import jakarta.inject.Inject;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import java.io.Serializable;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/** Applies {@code @RateLimited} to a bean's method: in the request's account, or else in one that lasts for the call. */
@Limited
@Interceptor
@Priority(Interceptor.Priority.LIBRARY_BEFORE)
class LimitInterceptor implements Serializable {
    private static final int RETURNED = 200;
    private static final int THREW = 500;

    private final WebApplication application;

    @Inject
    LimitInterceptor(WebApplication application) {
        this.application = application;
    }

    @AroundInvoke
    Object limit(InvocationContext call) throws Exception {
        LimitedMethod method = application.describe(call.getTarget().getClass(), call.getMethod());
        Facts facts = method.facts(call.getParameters());
        Admission admission = application.admission();
        if (admission == null) {
            return alone(call, method, facts);
        }
        String[] limits = method.limitsAhead(admission);
        if (limits.length > 0) {
            BeanRefusal.translating(() -> admission.require(facts, limits));
        }
        return call.proceed();
    }

    private Object alone(InvocationContext call, LimitedMethod method, Facts facts) throws Exception {
        Gate gate = application.gate();
        Account account = gate.cupo().engine().rulebook().openAccount();
        method.limits().forEach(limit -> account.add(limit, facts, Account.OWN_COST));
        Object result;
        try {
            Optional<Verdict> refusal = account.decide();
            if (refusal.isPresent()) {
                throw new BeanRefusal(gate.policy().refusal(refusal.get(), facts));
            }
            result = call.proceed();
        } catch (Exception | Error e) {
            account.settle(THREW);
            throw e;
        }
        if (result instanceof CompletionStage<?> stage) {
            stage.whenComplete((value, failure) -> account.settle(failure == null ? RETURNED : THREW));
        } else {
            account.settle(RETURNED);
        }
        return result;
    }
}
