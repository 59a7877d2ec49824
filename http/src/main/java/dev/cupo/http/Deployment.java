package dev.cupo.http;

import dev.cupo.policy.Host;
import dev.cupo.policy.Policy;
import dev.cupo.policy.Settings;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.function.BiConsumer;

/**
 * What an adapter knows of the application, beside its properties.
 *
 * @param checks each may read properties of its own, and report faults with the policy's
 * @param hasResources whether JAX-RS resources can supply {@code path:} facts
 */
public record Deployment(
        Host host,
        Components components,
        ThreadFactory threads,
        List<BiConsumer<Settings, Policy>> checks,
        boolean hasResources) {}
