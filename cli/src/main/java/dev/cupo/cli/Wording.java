package dev.cupo.cli;

import dev.cupo.errors.RatePeriod;
import dev.cupo.ledger.Terms;
import dev.cupo.limit.Kind;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Values;
import java.util.Locale;

/** How the commands write about limits. */
final class Wording {
    private Wording() {}

    /** Such as {@code 100 per minute, sliding}. */
    static String allowance(Limit limit, long quota) {
        String units = quota >= Terms.UNLIMITED ? "unlimited" : number(quota);
        String allowance = limit.kind().isRate()
                ? units + " "
                        + new RatePeriod(limit.period().count(), limit.period().unit()).inWords("en") + ", "
                        + Values.word(limit.kind())
                : units + (limit.kind() == Kind.CONCURRENT ? " at a time" : " held");
        return limit.mode() == Limit.Mode.SHADOW ? allowance + ", in shadow" : allowance;
    }

    static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }
}
