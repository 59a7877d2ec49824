package dev.cupo.jakartaee;

import dev.cupo.jaxrs.Catalog;
import dev.cupo.jaxrs.Hierarchy;
import dev.cupo.jaxrs.RateLimited;
import dev.cupo.policy.Policy;
import dev.cupo.policy.Settings;
import dev.cupo.policy.Values;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.enterprise.inject.spi.ProcessAnnotatedType;
import jakarta.enterprise.inject.spi.ProcessInjectionPoint;
import jakarta.ws.rs.core.Application;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Binds the interceptor to limited methods, and notes what the beans expect of the policy. Public for the container. */
public class CupoExtension implements Extension {
    private static final Set<String> OF_EVERY_OBJECT = Set.of("equals", "hashCode", "toString");

    /** Its test throws {@link IllegalArgumentException} with the fault. */
    private record Expectation(String place, Consumer<Policy> test) {}

    private final Queue<Expectation> expectations = new ConcurrentLinkedQueue<>();

    <T> void bind(@Observes ProcessAnnotatedType<T> event) {
        Class<T> type = event.getAnnotatedType().getJavaClass();
        Hierarchy hierarchy = new Hierarchy(type);
        if (type.isInterface() || hierarchy.types().stream().noneMatch(Catalog::isAnnotated)) {
            return;
        }
        boolean isRest =
                Application.class.isAssignableFrom(type) || hierarchy.methods().anyMatch(Hierarchy::isRouted);
        boolean limitsAll = !isRest && hierarchy.types().stream().anyMatch(CupoExtension::hasLimits);
        event.configureAnnotatedType()
                .filterMethods(method -> intercepts(type, method.getJavaMember(), limitsAll))
                .forEach(method -> method.add(Limited.Literal.INSTANCE));
    }

    private static boolean hasLimits(Class<?> type) {
        return type.getDeclaredAnnotationsByType(RateLimited.class).length > 0;
    }

    private boolean intercepts(Class<?> type, Method method, boolean limitsAll) {
        Declarations declarations = new Declarations(type, method);
        boolean isReachable = (method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC | Modifier.FINAL)) == 0
                && !Modifier.isFinal(type.getModifiers());
        if (declarations.isRouted()) {
            expect(
                    "@Fact on " + method,
                    policy -> Values.require(
                            declarations.facts().isEmpty(),
                            "A resource is limited before it has arguments. Use a fact such as path:id or query:name."));
            // A locator runs before authentication, and its limits wait until after that.
            return isReachable && declarations.isResourceMethod();
        }
        declarations
                .facts()
                .keySet()
                .forEach(fact -> expect(
                        "@Fact on " + method, policy -> policy.vocabulary().fact(fact)));
        boolean isOfClass = limitsAll
                && (method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC)) == 0
                && !method.getDeclaringClass().equals(Object.class)
                && !OF_EVERY_OBJECT.contains(method.getName());
        if (!isOfClass && !declarations.hasOwnLimits()) {
            return false;
        }
        expect(
                "@RateLimited on " + method,
                policy -> Values.require(
                        isReachable,
                        "CDI cannot intercept a private, static or final method, nor one of a final class."));
        return isReachable;
    }

    void note(@Observes ProcessInjectionPoint<?, ?> event) {
        InjectionPoint point = event.getInjectionPoint();
        limitsOf(point).forEach(limit -> expect("@Limits on " + point.getMember(), policy -> policy.limit(limit)));
    }

    static List<String> limitsOf(InjectionPoint point) {
        return point.getQualifiers().stream()
                .flatMap(qualifier -> qualifier instanceof Limits limits ? Stream.of(limits.value()) : Stream.empty())
                .toList();
    }

    private void expect(String place, Consumer<Policy> test) {
        expectations.add(new Expectation(place, test));
    }

    /** Reports the beans' faults with the policy's own. */
    public void check(Settings settings, Policy policy) {
        for (Expectation expectation : expectations) {
            try {
                expectation.test.accept(policy);
            } catch (IllegalArgumentException e) {
                settings.fault(expectation.place + ": " + e.getMessage());
            }
        }
    }
}
