package dev.cupo.policy;

import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A set of HTTP statuses, such as {@code 2xx}, {@code 401, 403} or {@code !404, !422}. */
public final class Statuses {
    private static final int END = 1000;
    private static final Pattern ITEM = Pattern.compile("(!?)\\h*([1-5])(xx|[0-9]{2})", Pattern.CASE_INSENSITIVE);

    private final BitSet members;

    private Statuses(BitSet members) {
        this.members = members;
    }

    /**
     * Reads a list. Exclusions apply to what the other items name, or else to all statuses.
     *
     * @param keywords what else the property accepts, for the error message
     */
    public static Statuses parse(String text, String keywords) {
        BitSet included = new BitSet();
        BitSet excluded = new BitSet();
        for (String item : Values.list(text)) {
            Matcher status = ITEM.matcher(item);
            Values.require(status.matches(), "Expected " + keywords + " or statuses such as 2xx, 401 and !404.");
            boolean wholeClass = status.group(3).equalsIgnoreCase("xx");
            int first = Integer.parseInt(status.group(2) + (wholeClass ? "00" : status.group(3)));
            (status.group(1).isEmpty() ? included : excluded).set(first, first + (wholeClass ? 100 : 1));
        }
        if (included.isEmpty()) {
            included.set(0, END);
        }
        included.andNot(excluded);
        Values.require(!included.isEmpty(), "It excludes every status that it names.");
        return new Statuses(included);
    }

    public boolean contains(int status) {
        return status >= 0 && members.get(status);
    }
}
