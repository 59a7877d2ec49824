package dev.cupo.admin;

import dev.cupo.Facts;
import dev.cupo.admin.publish.OwnUsage;
import dev.cupo.servlet.ServletCupo;
import jakarta.servlet.http.HttpServletRequest;

/** What Cupo publishes, for an application that serves it from a resource of its own. */
public final class Published {
    private Published() {}

    /** The caller's own quotas and usage, as the JSON of {@code cupo.publish.usage}. Reading them takes nothing. */
    public static String usage(HttpServletRequest request) {
        Office.State state = Office.of(request.getServletContext()).state();
        Facts facts = ServletCupo.admission(request).facts();
        return OwnUsage.of(state.gate().cupo(), state.options().publish(), facts)
                .toJson();
    }
}
