package dev.cupo.limit;

import java.util.List;

/** The properties are wrong. The message lists every fault. */
public final class PolicyException extends IllegalArgumentException {
    private final List<String> faults;

    public PolicyException(List<String> faults) {
        super("Cupo's policy has " + (faults.size() == 1 ? "a fault" : faults.size() + " faults") + ":\n  - "
                + String.join("\n  - ", faults));
        this.faults = List.copyOf(faults);
    }

    public List<String> faults() {
        return faults;
    }
}
