package dev.cupo.admin;

import dev.cupo.admin.reply.Problem;
import jakarta.servlet.http.HttpServletRequest;
import java.util.stream.Stream;

/** Keeps other sites from using the credentials that an administrator's browser holds. */
final class CrossSite {
    private CrossSite() {}

    static void refuse(HttpServletRequest request) {
        String site = request.getHeader("Sec-Fetch-Site");
        String origin = request.getHeader("Origin");
        // Browsers send Sec-Fetch-Site only over HTTPS and to loopback.
        boolean own = site != null
                ? site.equals("same-origin") || site.equals("none")
                : origin == null
                        || Stream.of("Host", "X-Forwarded-Host")
                                .anyMatch(header -> origin.endsWith("://" + request.getHeader(header)));
        if (!own) {
            throw new Problem(403, "Requests from other sites are refused.");
        }
    }
}
