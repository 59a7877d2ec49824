package dev.cupo.admin;

import dev.cupo.policy.Policy;
import dev.cupo.policy.Section;
import dev.cupo.policy.Settings;

/** Checks {@code cupo.admin.*} and {@code cupo.publish.*}, for tools. It needs no servlet API. */
public final class AdminSection implements Section {
    @Override
    public void accept(Settings settings, Policy policy) {
        Options.read(settings, policy);
    }
}
