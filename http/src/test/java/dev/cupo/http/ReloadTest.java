package dev.cupo.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.policy.Host;
import dev.cupo.policy.Sources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ReloadTest {
    private static final String RATE = "cupo.limit.api.rate";

    private final Map<String, String> properties = new HashMap<>(Map.of(RATE, "10/hour", "cupo.limit.api.paths", "/*"));

    @AutoClose
    private final Gate gate = Gate.start(
            new Sources(path -> null, path -> null).add(properties),
            new Deployment(Host.PLAIN, new Site(), Thread::new, List.of(), false));

    private String callUnder(String rate) {
        properties.put(RATE, rate);
        gate.reload();
        Call call = new Call(gate, "GET", "/").send();
        return call.status + " with " + call.response.get("X-RateLimit-Remaining");
    }

    @Test
    void aChangedQuotaAppliesToTheNextRequestAndKeepsUsage() {
        for (int i = 0; i < 8; i++) {
            callUnder("10/hour");
        }
        assertThat(callUnder("20/hour")).isEqualTo("200 with 11");
        assertThat(callUnder("5/hour")).isEqualTo("429 with 0");
        assertThat(callUnder("20/hour")).isEqualTo("200 with 10");
    }
}
