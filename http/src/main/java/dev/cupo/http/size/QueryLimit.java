package dev.cupo.http.size;

import dev.cupo.errors.Cause;
import dev.cupo.errors.Refusal;
import dev.cupo.policy.Values;
import java.math.BigDecimal;

/** The greatest number that a query parameter may be. */
record QueryLimit(String parameter, BigDecimal most, Refusal refusal) {
    /** Parsing a number takes more than linear time. */
    private static final int LONGEST_NUMBER = 64;

    static QueryLimit of(String parameter, long most, SizeRule.Objection objection) {
        Values.require(!parameter.isEmpty(), "Expected the parameter's name after query.");
        return new QueryLimit(
                parameter, BigDecimal.valueOf(most), objection.to(Cause.VALUE_TOO_LARGE, most, parameter));
    }

    /** A word is the application's to judge. Digits in any other notation, such as 0x1F4, could be read as too many. */
    boolean allows(String value) {
        if (value.chars().noneMatch(Character::isDigit)) {
            return true;
        }
        try {
            return value.length() <= LONGEST_NUMBER && new BigDecimal(value.strip()).compareTo(most) <= 0;
        } catch (NumberFormatException e) {
            return false;
        }
    }
}
