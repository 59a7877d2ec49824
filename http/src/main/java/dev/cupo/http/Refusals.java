package dev.cupo.http;

import dev.cupo.Facts;
import dev.cupo.Standing;
import dev.cupo.Verdict;
import dev.cupo.errors.Body;
import dev.cupo.errors.BodyHook;
import dev.cupo.errors.BodyStyle;
import dev.cupo.errors.Cause;
import dev.cupo.errors.ErrorBodies;
import dev.cupo.errors.Refusal;
import dev.cupo.errors.StandardStyle;
import dev.cupo.errors.ToolError;
import dev.cupo.http.mcp.ToolCall;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Settings;
import dev.cupo.policy.Values;
import dev.cupo.policy.Vocabulary;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a refusal into the reply that the policy asks for. */
final class Refusals {
    private static final int OK = 200;
    private static final String EXPOSE = "Access-Control-Expose-Headers";
    private static final String RETRY_AFTER = "Retry-After";

    private final ErrorBodies bodies;
    private final String requestIdFact;

    private Refusals(ErrorBodies bodies, String requestIdFact) {
        this.bodies = bodies;
        this.requestIdFact = requestIdFact;
    }

    static Refusals read(Settings settings, Vocabulary vocabulary, Components components) {
        String named = settings.text("cupo.errors");
        BodyStyle chosen = named != null && !named.contains(".")
                ? settings.read("cupo.errors", Values.keyword(StandardStyle.class))
                : components.chosen(settings, "cupo.errors", BodyStyle.class);
        BodyHook hook = components.chosen(settings, "cupo.errors.hook", BodyHook.class);
        String language = settings.read("cupo.language", text -> {
            Values.require(
                    text.equalsIgnoreCase("auto") || ErrorBodies.speaks(text),
                    "Expected en, es, auto, or a language whose messages the application adds.");
            return text;
        });
        return new Refusals(
                new ErrorBodies(Objects.requireNonNullElse(chosen, StandardStyle.PROBLEM), language, hook),
                settings.read("cupo.request-id", vocabulary::fact, "header:X-Request-Id"));
    }

    ErrorBodies bodies() {
        return bodies;
    }

    /** For an MCP tool call it is a tool error, which as HTTP is a success. */
    Reply reply(Refusal refusal, RequestFacts request, List<String> rateHeaders) {
        Exchange exchange = request.exchange();
        Facts facts = request.withAliases();
        ToolCall call = request.toolCall();
        String languages = exchange.header("Accept-Language");
        String requestId = facts.get(requestIdFact);
        Body body = call == null
                ? bodies.render(refusal, languages, requestId, facts::get)
                : new ToolError(call.id()).render(bodies.explain(refusal, languages, requestId, facts::get));
        Map<String, List<String>> headers = headers(body, call == null ? refusal.retry() : null);
        if (exchange.header("Origin") != null) {
            Stream<String> exposed = Stream.of(exchange.responseHeader(EXPOSE), List.of(RETRY_AFTER), rateHeaders)
                    .flatMap(Collection::stream);
            headers.put(EXPOSE, List.of(exposed.collect(Collectors.joining(", "))));
        }
        return new Reply(call == null ? refusal.status() : OK, headers, body.bytes());
    }

    /** For a call that is part of no request, but whose refusal may yet be the answer to one. */
    Reply reply(Refusal refusal, Facts facts) {
        Body body = bodies.render(refusal, null, null, facts::get);
        return new Reply(refusal.status(), headers(body, refusal.retry()), body.bytes());
    }

    private static Map<String, List<String>> headers(Body body, Refusal.@Nullable Retry retry) {
        Map<String, List<String>> headers = new LinkedHashMap<>();
        headers.put("Content-Type", List.of(body.contentType()));
        headers.put("Cache-Control", List.of("no-store"));
        Optional.ofNullable(body.language()).ifPresent(language -> headers.put("Content-Language", List.of(language)));
        if (retry != null) {
            headers.put(RETRY_AFTER, List.of(Long.toString(retry.seconds())));
        }
        return headers;
    }

    static Refusal describe(Verdict verdict) {
        Standing reported = verdict.reported();
        Limit limit = reported.limit();
        Limit.Reporting reporting = limit.reporting();
        Refusal.Builder refusal = Refusal.builder(cause(reported), reporting.label())
                .field(reported.fact().orElse(null))
                .violated(verdict.violated().stream()
                        .map(standing -> standing.limit().reporting().label())
                        .distinct()
                        .toList());
        verdict.retryAfter()
                .ifPresent(wait -> refusal.retryAfter(
                        Math.max(1, Reading.secondsUp(wait.toMillis())),
                        Instant.ofEpochMilli(reported.decidedAt()).plus(wait)));
        if (reported.reason() == Standing.Reason.SPENT) {
            spent(limit, reported.quota(), refusal);
        }
        return refusal.build();
    }

    /** What a limit answers once its base quota is spent, with a wait that is only an example. */
    static Refusal typical(Limit limit) {
        Refusal.Builder refusal = Refusal.builder(
                        cause(limit), limit.reporting().label())
                .violated(List.of(limit.reporting().label()));
        if (limit.reporting().sendsRetryAfter()) {
            refusal.retryAfter(1, Instant.parse("2030-01-01T12:00:00Z"));
        }
        spent(limit, limit.quota().base(), refusal);
        return refusal.build();
    }

    private static void spent(Limit limit, long quota, Refusal.Builder refusal) {
        Limit.Reporting reporting = limit.reporting();
        refusal.quota(quota).code(reporting.code()).type(reporting.type()).messages(reporting.messages());
        Optional.ofNullable(reporting.status()).ifPresent(refusal::status);
        if (limit.kind().isRate()) {
            refusal.period(limit.period().count(), limit.period().unit());
        }
    }

    private static Cause cause(Standing reported) {
        return switch (reported.reason()) {
            case MISSING_FACT -> Cause.MISSING_FACT;
            case BAD_COST -> Cause.BAD_COST;
            case STORE_FAILURE -> Cause.STORE_FAILURE;
            case SPENT -> cause(reported.limit());
        };
    }

    private static Cause cause(Limit limit) {
        return switch (limit.kind()) {
            case CONCURRENT -> Cause.CONCURRENCY;
            case CAPACITY -> Cause.CAPACITY;
            case SLIDING, FIXED, ANCHORED, SMOOTH -> Cause.RATE;
        };
    }
}
