package dev.cupo.openapi;

import dev.cupo.admin.publish.Brochure;
import dev.cupo.admin.publish.LimitsJson;
import dev.cupo.admin.publish.Listing;
import dev.cupo.admin.publish.Wording;
import dev.cupo.errors.ErrorBodies;
import dev.cupo.limit.Limit.Advertise;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What one operation's limits add to it, in terms that belong to no OpenAPI library. Nothing given is changed. */
record Addendum(List<Listing> listings, Brochure brochure, ErrorBodies bodies) {
    private static final String EXTENSION = "x-rate-limits";
    private static final String RETRY_AFTER = "Retry-After";

    /** A response header. */
    record Header(String name, String description) {
        /** The others are structured fields. */
        boolean isInteger() {
            return !name.equals("RateLimit") && !name.equals("RateLimit-Policy");
        }
    }

    /** The operation's description, followed by its limits, in Markdown. */
    String description(@Nullable String own) {
        return (own == null || own.isBlank() ? "" : own.stripTrailing() + "\n\n")
                + "**" + escape(brochure.title()) + "**\n\n"
                + listings.stream().map(this::item).collect(Collectors.joining("\n"));
    }

    private String item(Listing listing) {
        Wording wording = new Wording(listing, brochure.words());
        String allowances = wording.allowances().entrySet().stream()
                .map(plan ->
                        listing.quotas().isEmpty() ? plan.getValue() : plan.getValue() + " (" + plan.getKey() + ")")
                .collect(Collectors.joining("; "));
        return "- **" + escape(listing.label()) + "**: " + escape(allowances + ". " + wording.rules());
    }

    private static String escape(String text) {
        return text.replaceAll("[\\\\`*_\\[\\]<>&~]", "\\\\$0").replaceAll("\\R", " ");
    }

    /** The operation's extensions, and its limits as the published JSON has them. */
    Map<String, Object> extensions(@Nullable Map<String, Object> own) {
        Map<String, Object> extensions = copy(own);
        extensions.putIfAbsent(
                EXTENSION,
                listings.stream()
                        .map(listing -> JsonTree.parse(
                                LimitsJson.limit(listing, brochure.words()).toJson()))
                        .toList());
        return extensions;
    }

    /**
     * The operation's responses with the rate headers, and the refusals that it does not declare itself.
     *
     * @param create makes a response of a description and, if there is one, an example of its body
     * @param withHeaders copies a response, and adds the headers that it lacks
     */
    <R> Map<String, R> responses(
            @Nullable Map<String, R> own,
            BiFunction<String, @Nullable Example, R> create,
            BiFunction<R, List<Header>, R> withHeaders) {
        Map<String, List<Listing>> refusing = listings.stream()
                .collect(Collectors.groupingBy(
                        listing -> Integer.toString(listing.refusal().status()), TreeMap::new, Collectors.toList()));
        Map<String, R> responses = copy(own);
        refusing.forEach((status, limits) -> responses.computeIfAbsent(
                status,
                absent -> create.apply(summary(limits), Example.of(limits.get(0).refusal(), bodies))));
        responses.replaceAll((status, response) -> {
            List<Header> headers = headers(refusing.getOrDefault(status, List.of()));
            return headers.isEmpty() ? response : withHeaders.apply(response, headers);
        });
        return responses;
    }

    private String summary(List<Listing> refusing) {
        return brochure.words().get("refusal") + ": "
                + escape(refusing.stream().map(Listing::code).distinct().collect(Collectors.joining(", ")));
    }

    private List<Header> headers(List<Listing> refusing) {
        boolean advertised = listings.stream().anyMatch(listing -> advertise(listing) == Advertise.ALWAYS)
                || refusing.stream().anyMatch(listing -> advertise(listing) == Advertise.REFUSAL);
        boolean retries = refusing.stream()
                .anyMatch(listing -> listing.limit().reporting().sendsRetryAfter());
        return brochure.headers().entrySet().stream()
                .filter(header -> header.getKey().equals(RETRY_AFTER) ? retries : advertised)
                .map(header -> new Header(header.getKey(), header.getValue()))
                .toList();
    }

    private static Advertise advertise(Listing listing) {
        return listing.limit().reporting().advertise();
    }

    static <V> Map<String, V> copy(@Nullable Map<String, V> own) {
        return new LinkedHashMap<>(Objects.requireNonNullElse(own, Map.<String, V>of()));
    }
}
