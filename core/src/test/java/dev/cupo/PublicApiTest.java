package dev.cupo;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class PublicApiTest {
    private static final Pattern OWN_TYPE = Pattern.compile("dev\\.cupo\\.[\\w.$]+");

    @Test
    void anApplicationMeetsTheseTypesAndNoOthers() throws ClassNotFoundException {
        Set<Class<?>> met = new HashSet<>(Set.of(Engine.class));
        meet(Cupo.class, met);
        met.remove(Engine.class);

        assertThat(met.stream().map(type -> type.getNestHost().getSimpleName()).distinct())
                .containsExactlyInAnyOrder("""
                        Cupo Limiter Facts Decision Standing Verdict Listener
                        QuotaOverride AuditEntry Counter KeyUsage Statistics StoreStatistics
                        Policy Settings Vocabulary StoreOptions Limit Kind Period Condition Statuses OnFailure
                        """.split("\\s"));
    }

    private static void meet(Class<?> type, Set<Class<?>> met) throws ClassNotFoundException {
        if (!met.add(type)) {
            return;
        }
        for (Method method : type.getMethods()) {
            if (!Modifier.isStatic(method.getModifiers())) {
                String signature = method.toGenericString().replace("." + method.getName() + "(", "(");
                for (Matcher name = OWN_TYPE.matcher(signature); name.find(); ) {
                    meet(Class.forName(name.group()), met);
                }
            }
        }
    }
}
