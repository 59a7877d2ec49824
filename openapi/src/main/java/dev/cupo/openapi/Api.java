package dev.cupo.openapi;

import dev.cupo.admin.Published;
import dev.cupo.admin.publish.Brochure;
import dev.cupo.admin.publish.Listing;
import dev.cupo.http.Gate;
import dev.cupo.http.WebPolicy;
import dev.cupo.http.route.Match;
import dev.cupo.http.route.RequestPath;
import dev.cupo.http.route.Router;
import dev.cupo.policy.Condition;
import dev.cupo.policy.Limit;
import dev.cupo.policy.Vocabulary;
import dev.cupo.servlet.Installation;
import jakarta.servlet.ServletContext;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A running application: which of its published limits each operation meets. */
record Api(ServletContext context, Resources resources) {

    /** What to add to each operation, by the policy of one moment. */
    interface Edition {
        Edition NONE = (method, path) -> Optional.empty();

        Optional<Addendum> of(String method, String path);
    }

    Gate gate() {
        return Installation.of(context).gate();
    }

    Edition edition() {
        return Published.forOpenApi(context).map(this::edition).orElse(Edition.NONE);
    }

    private Edition edition(Brochure brochure) {
        WebPolicy web = gate().policy();
        Router.Builder<Limit> builder = Router.builder();
        web.routes().forEach(route -> builder.add(route.limit(), route.free(), List.of()));
        Router<Limit> free = builder.build();
        return (method, documented) -> {
            Resources.Endpoint endpoint = resources.find(method, documented);
            Set<String> met = new HashSet<>(endpoint.annotated());
            names(web.router(), method, endpoint).forEach(met::add);
            names(free, method, endpoint).forEach(met::remove);
            List<Listing> listings = brochure.listings().stream()
                    .filter(listing -> met.contains(listing.limit().name())
                            && admits(listing.limit().scope(), method))
                    .toList();
            return listings.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Addendum(listings, brochure, web.errorBodies()));
        };
    }

    private static Stream<String> names(Router<Limit> router, String method, Resources.Endpoint endpoint) {
        return router.match(method, RequestPath.ofRaw(endpoint.path() + "/")).stream()
                .map(Match::value)
                .map(Limit::name);
    }

    private static boolean admits(Limit.Scope scope, String method) {
        return onMethod(scope.when()).allMatch(when -> when.matches(method))
                && onMethod(scope.unless()).noneMatch(unless -> unless.matches(method));
    }

    private static Stream<Condition> onMethod(List<Condition> conditions) {
        return conditions.stream().filter(condition -> condition.fact().equals(Vocabulary.METHOD));
    }
}
