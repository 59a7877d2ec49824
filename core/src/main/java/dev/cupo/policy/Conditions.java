package dev.cupo.policy;

import dev.cupo.address.Address;
import dev.cupo.address.AddressRanges;
import dev.cupo.limit.Condition;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Compiles the values of a {@code when} or an {@code unless}. */
final class Conditions {
    private Conditions() {}

    static Condition of(String fact, List<String> written) {
        return new Condition(fact, written, test(fact, written));
    }

    private static Predicate<String> test(String fact, List<String> written) {
        if (written.contains("*")) {
            return value -> true;
        }
        if (fact.equals(Vocabulary.IP)) {
            AddressRanges ranges = AddressRanges.parse(written);
            return value -> {
                Address address = Address.parse(value);
                return address != null && ranges.contains(address);
            };
        }
        Set<String> values = new HashSet<>();
        written.forEach(value -> values.addAll(Vocabulary.spellings(fact, value)));
        return values::contains;
    }
}
