package dev.cupo.jakartaee;

import dev.cupo.Facts;
import dev.cupo.Standing;
import dev.cupo.http.Admission;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Set;

/** The injected {@link Admission}: that of the request which the calling thread serves. */
@ApplicationScoped
class BeanAdmission implements Admission {
    @Inject
    @SuppressWarnings("NullAway.Init")
    private WebApplication application;

    private Admission current() {
        Admission admission = application.admission();
        if (admission == null) {
            throw new IllegalStateException("This thread serves no request, so it has no Admission. Inject a Limiter,"
                    + " or hand ServletCupo.admission(request) to the thread.");
        }
        return admission;
    }

    @Override
    public void require(Facts extra, String... limits) {
        BeanRefusal.translating(() -> current().require(extra, limits));
    }

    @Override
    public void require(long cost, Facts extra, String... limits) {
        BeanRefusal.translating(() -> current().require(cost, extra, limits));
    }

    @Override
    public void refund(String limit) {
        current().refund(limit);
    }

    @Override
    public void reset(String limit) {
        current().reset(limit);
    }

    @Override
    public Set<String> unchecked() {
        return current().unchecked();
    }

    @Override
    public List<Standing> standings() {
        return current().standings();
    }

    @Override
    public Facts facts() {
        return current().facts();
    }
}
