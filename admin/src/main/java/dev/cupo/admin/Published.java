package dev.cupo.admin;

import dev.cupo.Facts;
import dev.cupo.admin.publish.Brochure;
import dev.cupo.admin.publish.OwnUsage;
import dev.cupo.admin.publish.Words;
import dev.cupo.servlet.ServletCupo;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;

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

    /** For {@code cupo-openapi}: the limits in the application's language, if {@code cupo.publish.openapi} says so. */
    public static Optional<Brochure> forOpenApi(ServletContext context) {
        Office office = Office.of(context);
        Office.State state = office.state();
        Words words = Words.in(state.gate().policy().errorBodies().language(null));
        return state.options().publish().openApi() ? Optional.of(office.brochure(words)) : Optional.empty();
    }
}
