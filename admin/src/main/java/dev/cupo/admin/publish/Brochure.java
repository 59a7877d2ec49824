package dev.cupo.admin.publish;

import dev.cupo.errors.Refusal;
import dev.cupo.http.Endpoint;
import dev.cupo.http.Gate;
import dev.cupo.http.Route;
import dev.cupo.http.WebPolicy;
import dev.cupo.limit.Limit;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The live policy, less all that is not public: shadow limits, and whatever names a tenant.
 *
 * @param headers the meaning of each header, by name
 */
public record Brochure(String title, Words words, List<Listing> listings, Map<String, String> headers) {

    public static Brochure of(Gate gate, List<Endpoint> endpoints, PublishOptions options, Words words) {
        WebPolicy web = gate.policy();
        List<Route> routes = web.routes().stream()
                .filter(route -> options.discloses(route.limit()))
                .filter(route -> route.limit().scope().when().stream().allMatch(options::discloses))
                .sorted(Comparator.comparing(Route::limit, Limit.REPORTING_ORDER))
                .toList();
        Plans plans = new Plans(
                gate.cupo(), options, routes.stream().map(Route::limit).toList());
        Annotated annotated = new Annotated(endpoints);
        Map<String, String> headers = new LinkedHashMap<>();
        web.headerStyles().forEach((name, style) -> headers.put(name, words.get(meaning(name, style))));
        headers.put("Retry-After", words.get("header.retry-after"));
        return new Brochure(
                Objects.requireNonNullElse(options.title(), words.get("title")),
                words.withLabels(options.labels()),
                routes.stream()
                        .map(route -> listing(route, annotated, plans, web))
                        .filter(Listing::hasFigure)
                        .toList(),
                headers);
    }

    private static Listing listing(Route route, Annotated annotated, Plans plans, WebPolicy web) {
        Limit limit = route.limit();
        Refusal refusal = web.typicalRefusal(limit);
        return new Listing(
                limit,
                annotated.paths(route),
                annotated.except(route, Stream.concat(route.except().stream(), route.free().stream())),
                plans.base(limit),
                plans.quotas(limit),
                plans.floors(limit),
                refusal,
                web.errorBodies().code(refusal));
    }

    private static String meaning(String header, String style) {
        String part = header.substring(header.lastIndexOf('-') + 1).toLowerCase(Locale.ROOT);
        return switch (part) {
            case "reset" -> style.equals("x-ratelimit") ? "header.reset.time" : "header.reset.seconds";
            case "ratelimit" -> "header." + style;
            default -> "header." + part;
        };
    }
}
