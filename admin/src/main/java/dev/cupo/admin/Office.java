package dev.cupo.admin;

import dev.cupo.Listener;
import dev.cupo.admin.api.Api;
import dev.cupo.admin.publish.Brochure;
import dev.cupo.admin.publish.Words;
import dev.cupo.http.Gate;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Policy;
import dev.cupo.servlet.Installation;
import jakarta.servlet.ServletContext;
import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** This module in one web application: the options in force, and the parts that live as long as the engine. */
final class Office implements Listener {
    private static final System.Logger LOG = System.getLogger("dev.cupo");
    private static final String ATTRIBUTE = Office.class.getName();
    private static final int SHORTEST_SAFE_TOKEN = 16;

    private record Candidate(Policy policy, Options options) {}

    /** The parts are null until some option needs them, so that an application that sets none pays nothing. */
    record State(
            Gate gate,
            Options options,
            @Nullable Throttle throttle,
            @Nullable Api api) {}

    private final Installation installation;

    /** What was last read, which comes into force only if the whole policy does. */
    private volatile @Nullable Candidate candidate;

    private volatile @Nullable State state;

    private Office(Installation installation) {
        this.installation = installation;
        installation.check((settings, policy) -> candidate = new Candidate(policy, Options.read(settings, policy)));
        installation.accompany(this::start);
        installation.exemptAhead(request ->
                AdminFilter.answers(request, state().options) ? UsageFilter::countsSuccesses : limit -> false);
    }

    static Office of(ServletContext context) {
        if (context.getAttribute(ATTRIBUTE) instanceof Office office) {
            return office;
        }
        Office office = new Office(Installation.of(context));
        context.setAttribute(ATTRIBUTE, office);
        return office;
    }

    private AutoCloseable start(Gate gate) {
        adopt(gate, null, null);
        gate.cupo().addListener(this);
        return () -> Optional.ofNullable(state().throttle).ifPresent(Throttle::close);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // It is that very reading which matters.
    public void onReload(Map<String, Limit> limits) {
        State earlier = state();
        if (Objects.requireNonNull(candidate).policy.limits() == limits) {
            adopt(earlier.gate, earlier.throttle, earlier.api);
        }
    }

    private void adopt(Gate gate, @Nullable Throttle throttle, @Nullable Api api) {
        Options options = Objects.requireNonNull(candidate).options;
        State earlier = state;
        String token = options.token();
        boolean isNew = earlier == null || !Objects.equals(token, earlier.options.token());
        if (isNew && token != null && token.length() < SHORTEST_SAFE_TOKEN) {
            LOG.log(Level.WARNING, "cupo.admin.token is short enough to guess. Use 16 random characters or more");
        }
        boolean answers = options.hasAdmin() || !options.publish().paths().isEmpty();
        state = new State(
                gate,
                options,
                throttle == null && answers ? new Throttle(gate) : throttle,
                api == null && options.hasAdmin() ? new Api(gate, installation::endpoints) : api);
    }

    /** The limits as the public may see them. */
    Brochure brochure(Words words) {
        State current = state();
        return Brochure.of(current.gate, installation.endpoints(), current.options.publish(), words);
    }

    State state() {
        if (state == null) {
            installation.gate();
        }
        return Objects.requireNonNull(state, "Cupo started before cupo-admin was installed");
    }
}
