package dev.cupo;

import dev.cupo.limit.Condition;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Policy;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A limit's {@code when} and {@code unless}. */
final class Applicability {
    private record Test(Fact fact, Condition condition, boolean wanted) {}

    private final Test[] tests;

    Applicability(Limit.Scope scope, Policy policy) {
        this.tests = Stream.concat(tests(scope.when(), true, policy), tests(scope.unless(), false, policy))
                // What the application supplies may be costly, and a cheaper test may settle the matter.
                .sorted(Comparator.comparing(
                        test -> policy.vocabulary().supplied().contains(test.fact.name())))
                .toArray(Test[]::new);
    }

    private static Stream<Test> tests(List<Condition> conditions, boolean wanted, Policy policy) {
        return conditions.stream().map(condition -> new Test(new Fact(condition.fact(), policy), condition, wanted));
    }

    boolean isAlways() {
        return tests.length == 0;
    }

    boolean holds(Facts facts) {
        for (Test test : tests) {
            if (test.condition.matches(test.fact.read(facts)) != test.wanted) {
                return false;
            }
        }
        return true;
    }

    /** Whether the facts that are present rule the limit out, whatever the absent ones are. */
    boolean isRuledOut(Facts facts) {
        for (Test test : tests) {
            String value = test.fact.read(facts);
            if (value != null && test.condition.matches(value) != test.wanted) {
                return true;
            }
        }
        return false;
    }
}
