package dev.cupo.examples.portfolio;

import dev.cupo.Facts;
import dev.cupo.http.CallerResolver;
import dev.cupo.servlet.ServletCupo;
import jakarta.servlet.ServletContext;
import java.time.InstantSource;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Tells Cupo who is calling. What follows from that is the policy's business. */
public final class Callers implements CallerResolver {
    private final Directory directory = Directory.DEMO;
    private final InstantSource clock;
    private final Portfolios portfolios;

    public Callers(ServletContext context) {
        clock = () -> ServletCupo.of(context).clock().instant();
        portfolios = new Portfolios(directory, clock);
    }

    @Override
    public Facts resolve(Facts request) {
        return directory
                .authenticate(request.get("bearer"), clock.instant())
                .map(key -> describe(key, request.get("path:nif")))
                .orElse(Facts.none());
    }

    private Facts describe(ApiKey key, @Nullable String named) {
        // Naming somebody else's NIF must not spend its budget, nor open a new floor.
        String nif = named != null && directory.reaches(key, named) ? named : null;
        boolean sandbox = key.test() || (nif != null && directory.company(nif).isSandbox());
        return Facts.of("key", key.id(), "company", key.company())
                .with("account", key.account())
                .with("tier", directory.account(key.account()).tier().name().toLowerCase(Locale.ROOT))
                .with("portfolio", String.valueOf(portfolios.includes(key.account())))
                .with("nif", nif)
                .with("sandbox", String.valueOf(sandbox));
    }
}
