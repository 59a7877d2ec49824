package dev.cupo.micrometer;

import dev.cupo.Cupo;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;

/**
 * Binds an engine's counts to a registry: {@code new CupoMetrics(cupo).bindTo(registry)}. The meters follow reloads of
 * the policy, and are removed when the engine is closed. No tag holds a key.
 */
public final class CupoMetrics implements MeterBinder {
    private final Cupo cupo;
    private final Tags tags;

    public CupoMetrics(Cupo cupo) {
        this(cupo, Tags.empty());
    }

    /** With more tags on each meter, which tell apart engines that share a registry and a namespace. */
    public CupoMetrics(Cupo cupo, Iterable<Tag> tags) {
        this.cupo = cupo;
        this.tags = Tags.of("cupo.namespace", cupo.engine().policy().stores().namespace())
                .and(tags);
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        Gauge failing = Gauge.builder(
                        "cupo.stores.failing",
                        cupo,
                        engine -> engine.failingStores().size())
                .description("Stores that do not answer at present")
                .tags(tags)
                .register(registry);
        cupo.engine().whenClosed(() -> registry.remove(failing));
        new Meters(registry, tags).follow(cupo);
    }
}
