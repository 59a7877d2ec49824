package dev.cupo.errors;

import static dev.cupo.errors.Samples.json;
import static dev.cupo.errors.Samples.retryIn18Seconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class BodyHookTest {
    @Test
    void addsMembersOfEveryKind() {
        JsonNode body = render(
                StandardStyle.FLAT,
                (refusal, facts) -> Map.of(
                        "meta",
                        Map.of(
                                "account", facts.apply("account"),
                                "values", Arrays.asList(0, 1.5, true, null, Double.NaN, refusal.cause()))));

        assertThat(body.get("meta")).isEqualTo(json("""
                {"account": "a\\"1", "values": [0, 1.5, true, null, null, "RATE"]}"""));
    }

    @Test
    void addsInsideTheStylesObjectsButReplacesNothing() {
        JsonNode body = render(
                StandardStyle.ENVELOPE,
                (refusal, facts) ->
                        Map.of("error", Map.of("code", "mine", "doc", "/limits", "details", Map.of("plan", "free"))));

        assertThat(body.at("/error/code").asString()).isEqualTo("rate_limit_exceeded");
        assertThat(body.at("/error/doc").asString()).isEqualTo("/limits");
        assertThat(body.at("/error/details").propertyNames()).containsExactly("retry_at", "plan");
    }

    @Test
    void namesThatReadAlikeAreWrittenOnce() {
        JsonNode body = render(StandardStyle.FLAT, (refusal, facts) -> Map.of("ids", Map.of(1, "x", "1", "x")));

        assertThat(body.get("ids").propertyNames()).containsExactly("1");
    }

    @Test
    void aBrokenHookLeavesThePlainRefusal() {
        Map<String, Object> cycle = new HashMap<>();
        cycle.put("self", new HashMap<>(Map.of("parent", cycle)));
        JsonNode plain = render(StandardStyle.PROBLEM, null);

        assertThat(render(StandardStyle.PROBLEM, (refusal, facts) -> cycle)).isEqualTo(plain);
        assertThat(render(StandardStyle.PROBLEM, (refusal, facts) -> null)).isEqualTo(plain);
    }

    private static JsonNode render(BodyStyle style, BodyHook hook) {
        return json(new ErrorBodies(style, null, hook).render(retryIn18Seconds().build(), null, null, fact -> "a\"1"));
    }
}
