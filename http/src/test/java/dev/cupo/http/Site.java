package dev.cupo.http;

import dev.cupo.policy.Host;
import dev.cupo.policy.Sources;
import dev.cupo.testing.TestClock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** An application with no container, on a test clock that starts 300 ms into a minute. */
final class Site implements AfterEachCallback, Components {
    static final long START = Instant.parse("2027-01-04T12:00:00Z").getEpochSecond();

    final TestClock clock = new TestClock();

    private final Map<String, Object> components = new HashMap<>(Map.of("test.Clock", clock));
    private Gate gate;

    Site() {
        clock.set(Instant.ofEpochSecond(START).plusMillis(300));
    }

    Site with(String className, Object component) {
        components.put(className, component);
        return this;
    }

    Gate deploy(String policy) {
        Sources sources = new Sources(path -> null, path -> null)
                .add(Map.of("cupo.properties", policy, "cupo.clock", "test.Clock"));
        gate = Gate.start(sources, new Deployment(Host.PLAIN, this, Thread::new, List.of(), false));
        return gate;
    }

    Call get(String target) {
        return call("GET", target);
    }

    Call call(String method, String target) {
        return new Call(gate, method, target);
    }

    /** The statuses of the same request, made several times. */
    List<Integer> statuses(int times, Supplier<Call> call) {
        return Stream.generate(call)
                .limit(times)
                .map(each -> each.send().status)
                .toList();
    }

    @Override
    public <T> T named(String className, Class<T> type) {
        if (!components.containsKey(className)) {
            throw new IllegalArgumentException("No such class.");
        }
        return type.cast(components.get(className));
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (gate != null) {
            gate.close();
        }
    }
}
