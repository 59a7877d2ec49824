package dev.cupo.policy;

import dev.cupo.address.Address;
import dev.cupo.address.AddressRanges;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A test of one fact, from {@code when} or {@code unless}. */
public final class Condition {
    private final String fact;
    private final List<String> written;
    private final Predicate<String> test;

    Condition(String fact, List<String> written) {
        this.fact = fact;
        this.written = written;
        if (written.contains("*")) {
            test = value -> true;
        } else if (fact.equals(Vocabulary.IP)) {
            AddressRanges ranges = AddressRanges.parse(written);
            test = value -> {
                Address address = Address.parse(value);
                return address != null && ranges.contains(address);
            };
        } else {
            Set<String> values = new HashSet<>();
            written.forEach(value -> values.addAll(Vocabulary.spellings(fact, value)));
            test = values::contains;
        }
    }

    public String fact() {
        return fact;
    }

    /** The values as the policy has them. */
    public List<String> values() {
        return written;
    }

    public boolean matches(@Nullable String value) {
        return value != null && test.test(value);
    }
}
