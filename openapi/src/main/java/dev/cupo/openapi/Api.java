package dev.cupo.openapi;

import dev.cupo.admin.Published;
import dev.cupo.admin.publish.Brochure;
import dev.cupo.admin.publish.Listing;
import dev.cupo.http.Gate;
import dev.cupo.http.WebPolicy;
import dev.cupo.http.route.RequestPath;
import dev.cupo.limit.Condition;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Vocabulary;
import dev.cupo.servlet.Installation;
import jakarta.servlet.ServletContext;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A running application: which of its published limits each operation meets. */
record Api(ServletContext context) {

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
        Resources resources =
                new Resources(context.getContextPath(), Installation.of(context).endpoints());
        return (method, documented) -> {
            Resources.Found found = resources.find(method, documented);
            RequestPath path = RequestPath.ofRaw(found.path() + "/");
            Set<String> met = new HashSet<>(found.annotated());
            web.router()
                    .match(method, path)
                    .forEach(match -> met.add(match.value().name()));
            web.freeFor(method, path, null)
                    .forEach(free -> met.remove(free.value().name()));
            List<Listing> listings = brochure.listings().stream()
                    .filter(listing -> met.contains(listing.limit().name())
                            && admits(listing.limit().scope(), method))
                    .toList();
            return listings.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Addendum(listings, brochure, web.errorBodies()));
        };
    }

    private static boolean admits(Limit.Scope scope, String method) {
        return onMethod(scope.when()).allMatch(when -> when.matches(method))
                && onMethod(scope.unless()).noneMatch(unless -> unless.matches(method));
    }

    private static Stream<Condition> onMethod(List<Condition> conditions) {
        return conditions.stream().filter(condition -> condition.fact().equals(Vocabulary.METHOD));
    }
}
