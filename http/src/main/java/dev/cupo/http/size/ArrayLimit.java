package dev.cupo.http.size;

import dev.cupo.policy.Values;
import java.util.List;
import java.util.stream.Stream;

/** The most items that the arrays at a JSON pointer may have. */
record ArrayLimit(List<Step> pointer, long most, SizeRule.Objection objection) {

    /** One segment of a pointer: a member's name, which may also be an index. */
    record Step(String name, long index) {
        private static final long ANY = -1;
        private static final long NONE = -2;

        static Step of(String segment) {
            long index = segment.equals("*") ? ANY : segment.matches("[0-9]{1,9}") ? Long.parseLong(segment) : NONE;
            return new Step(segment.replace("~1", "/").replace("~0", "~"), index);
        }

        boolean leadsTo(long item) {
            return index == ANY || index == item;
        }
    }

    static ArrayLimit of(String pointer, long most, SizeRule.Objection objection) {
        Values.require(
                pointer.matches("/?|(/([^/~]|~[01])+)+"),
                "Expected a JSON pointer after array., such as /items or /items/*/tags, or / for the whole body.");
        return new ArrayLimit(
                Stream.of(pointer.split("/")).skip(1).map(Step::of).toList(), most, objection);
    }
}
