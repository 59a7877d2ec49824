package dev.cupo.policy;

import dev.cupo.limit.Kind;
import dev.cupo.limit.Limit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds the properties of a limit that are each valid, but make no sense together. */
final class Contradictions {
    private Contradictions() {}

    static void report(Declaration declared, Limit limit, Vocabulary vocabulary) {
        ofKind(declared, limit);
        ofCounting(declared, limit);
        ofFloor(declared, limit, vocabulary);
        declared.onlyIf(!limit.scope().paths().isEmpty(), "except", "It needs paths to be left out of.");
    }

    private static void ofKind(Declaration declared, Limit limit) {
        List<String> kinds = Stream.of("rate", "concurrent", "capacity")
                .filter(declared::has)
                .toList();
        if (kinds.isEmpty()) {
            declared.fault("rate", "It is missing. A limit needs one of rate, concurrent and capacity.");
            return;
        }
        for (String surplus : kinds.subList(1, kinds.size())) {
            declared.fault(
                    surplus,
                    "It contradicts " + declared.property(kinds.get(0))
                            + ". A limit has only one of rate, concurrent and capacity.");
        }
        Kind kind = limit.kind();
        String window = declared.property("window");
        declared.onlyIf(kind.isRate(), "window", "Only a rate has a window.");
        declared.onlyIf(
                kind == Kind.FIXED || !limit.period().isMonthly(),
                "window",
                "Months differ in length, so their window is fixed. For another window, write a period such as 30d.");
        declared.onlyIf(kind == Kind.SMOOTH, "burst", "It needs " + window + " = smooth.");
        declared.onlyIf(kind == Kind.FIXED, "zone", "It needs " + window + " = fixed.");
        declared.onlyIf(kind == Kind.CONCURRENT, "lease", "It needs " + declared.property("concurrent") + ".");
        declared.onlyIf(kind == Kind.CAPACITY, "used-from", "It needs " + declared.property("capacity") + ".");
        declared.onlyIf(
                limit.usedFrom() == null,
                "ban",
                "It contradicts " + declared.property("used-from") + ", with which nothing is stored.");
    }

    private static void ofCounting(Declaration declared, Limit limit) {
        Limit.Counting counting = limit.counting();
        declared.onlyIf(
                limit.kind() != Kind.CONCURRENT || (!counting.attempts() && counting.statuses() == null),
                "count",
                "It contradicts " + declared.property("concurrent") + ": a slot is held by each accepted request.");
        declared.onlyIf(
                limit.kind() != Kind.CAPACITY || !counting.attempts(),
                "count",
                "It contradicts " + declared.property("capacity")
                        + ": nobody would release what a refused request took.");
        declared.onlyIf(
                !counting.chargeAfter() || counting.statuses() != null,
                "charge",
                "It needs statuses in " + declared.property("count") + ".");
    }

    private static void ofFloor(Declaration declared, Limit limit, Vocabulary vocabulary) {
        List<String> figures = new ArrayList<>();
        if (declared.has("floor")) {
            figures.add("floor");
        }
        declared.suffixes("floor.").forEach(suffix -> figures.add("floor." + suffix));
        for (String figure : figures) {
            declared.onlyIf(declared.has("floor-key"), figure, "It needs " + declared.property("floor-key") + ".");
        }
        Limit.Floor floor = limit.floor();
        if (floor == null) {
            return;
        }
        declared.onlyIf(!figures.isEmpty(), "floor-key", "It needs " + declared.property("floor") + ".");
        declared.onlyIf(
                vocabulary.supplied().contains(floor.key()),
                "floor-key",
                "It must be a fact of cupo.facts, or a client could invent values and have a new reserve with each.");
        declared.onlyIf(
                !limit.scope().key().contains(floor.key()),
                "floor-key",
                "It is part of " + declared.property("key") + ", so there is nothing to share between its values.");
        for (String rival : List.of("ban", "used-from")) {
            declared.onlyIf(false, rival, "It contradicts " + declared.property("floor-key") + ".");
        }
    }
}
