package dev.cupo.policy;

import dev.cupo.ledger.Terms;
import dev.cupo.limit.Period;
import dev.cupo.limit.Statuses;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parsers of values. Each throws {@link IllegalArgumentException} with a sentence that says what it accepts. */
public final class Values {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_-]+");
    private static final Pattern DIGITS = Pattern.compile("[0-9][0-9_]{0,30}");
    private static final Pattern AMOUNT = Pattern.compile("([0-9]{0,9})\\h*([a-z]+)");
    private static final Pattern STATUS = Pattern.compile("(!?)\\h*([1-5])(xx|[0-9]{2})", Pattern.CASE_INSENSITIVE);
    private static final int STATUSES = 1000;
    private static final Duration LONGEST = Duration.ofDays(3660);

    private Values() {}

    /** Like {@link String#strip}, but also for the invisible characters that come with pasted or saved text. */
    static String trim(String text) {
        return text.replace('\u00A0', ' ')
                .replace("\uFEFF", "")
                .replace("\u200B", "")
                .strip();
    }

    public static boolean isName(String text) {
        return NAME.matcher(text).matches();
    }

    /** The items between commas or line ends. */
    public static List<String> list(String text) {
        List<String> items = Stream.of(text.split("[,\\r\\n]"))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .distinct()
                .toList();
        require(!items.isEmpty(), "Expected a list of items, separated by commas.");
        require(
                !Slips.isBracketed(text) && items.stream().noneMatch(Slips::isQuoted),
                "Expected items separated by commas, with no quotes or brackets.");
        return items;
    }

    /**
     * A list of statuses. Exclusions apply to what the other items name, or else to all statuses.
     *
     * @param keywords what else the property accepts, for the error message
     */
    public static Statuses statuses(String text, String keywords) {
        BitSet included = new BitSet();
        BitSet excluded = new BitSet();
        for (String item : list(text)) {
            Matcher match = STATUS.matcher(item);
            require(match.matches(), "Expected " + keywords + " or statuses such as 2xx, 401 and !404.");
            boolean wholeClass = match.group(3).equalsIgnoreCase("xx");
            int first = Integer.parseInt(match.group(2) + (wholeClass ? "00" : match.group(3)));
            (match.group(1).isEmpty() ? included : excluded).set(first, first + (wholeClass ? 100 : 1));
        }
        if (included.isEmpty()) {
            included.set(0, STATUSES);
        }
        included.andNot(excluded);
        require(!included.isEmpty(), "It excludes every status that it names.");
        return status -> status >= 0 && included.get(status);
    }

    /** A parser of an enum's constants, written in any case and with hyphens. */
    public static <E extends Enum<E>> Function<String, E> keyword(Class<E> type) {
        return keyword(List.of(type.getEnumConstants()));
    }

    public static <E extends Enum<E>> Function<String, E> keyword(List<E> constants) {
        return text -> {
            List<String> words = constants.stream().map(Values::word).toList();
            int index = words.indexOf(text.toLowerCase(Locale.ROOT));
            if (index < 0) {
                throw new IllegalArgumentException(
                        "Expected one of " + String.join(", ", words) + "." + Spelling.suggest(text, words));
            }
            return constants.get(index);
        };
    }

    /** How a constant is written in a policy. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static boolean flag(String text) {
        require(text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"), "Expected true or false.");
        return Boolean.parseBoolean(text);
    }

    public static long number(String text, long min, long max) {
        String expected = "Expected a whole number from " + min + " to " + max;
        require(
                DIGITS.matcher(text.startsWith("-") ? text.substring(1) : text).matches(),
                expected + ", with no comma, point or space in it.");
        BigInteger number = new BigInteger(text.replace("_", ""));
        require(
                number.bitLength() < Long.SIZE && number.longValue() >= min && number.longValue() <= max,
                expected + ".");
        return number.longValue();
    }

    public static long units(String text) {
        return number(text, 0, Terms.MAX_QUOTA);
    }

    /** Units, or {@link Terms#UNLIMITED}. */
    public static long quota(String text) {
        if (text.equalsIgnoreCase("unlimited")) {
            return Terms.UNLIMITED;
        }
        require(
                DIGITS.matcher(text).matches(),
                "Expected a whole number with no separator and no period, such as 5000, or unlimited.");
        return units(text);
    }

    /** The status of a refusal. */
    public static int status(String text) {
        return (int) number(text, 400, 599);
    }

    public static Duration duration(String text) {
        String expected = "Expected a duration such as 250ms, 30s, 5m, 24h or 7d.";
        Period period = amount(text, expected);
        require(!period.isMonthly() && Character.isDigit(text.charAt(0)), expected);
        return Duration.ofMillis(period.millis());
    }

    static Period period(String text) {
        String expected = "Expected a period after the slash: second, minute, hour, day, week, month, or such as 5m.";
        Period period = amount(text, expected);
        require(period.unit() != ChronoUnit.MILLIS, expected);
        return period;
    }

    private static Period amount(String text, String expected) {
        Matcher amount = AMOUNT.matcher(text.toLowerCase(Locale.ROOT));
        require(amount.matches(), expected);
        ChronoUnit unit = switch (amount.group(2)) {
            case "ms", "millisecond", "milliseconds" -> ChronoUnit.MILLIS;
            case "s", "sec", "secs", "second", "seconds" -> ChronoUnit.SECONDS;
            case "m", "min", "mins", "minute", "minutes" -> ChronoUnit.MINUTES;
            case "h", "hr", "hrs", "hour", "hours" -> ChronoUnit.HOURS;
            case "d", "day", "days" -> ChronoUnit.DAYS;
            case "w", "week", "weeks" -> ChronoUnit.WEEKS;
            case "month", "months" -> ChronoUnit.MONTHS;
            default -> throw new IllegalArgumentException(expected);
        };
        Period period = new Period(amount.group(1).isEmpty() ? 1 : Long.parseLong(amount.group(1)), unit);
        require(
                period.count() > 0 && period.millis() <= LONGEST.toMillis(),
                "Expected a time above zero, and of ten years at most.");
        return period;
    }

    static ZoneId zone(String text) {
        Set<String> zones = ZoneId.getAvailableZoneIds();
        try {
            return ZoneId.of(
                    zones.stream().filter(text::equalsIgnoreCase).findAny().orElse(text));
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    "Expected a time zone such as UTC or Europe/Madrid." + Spelling.suggest(text, zones), e);
        }
    }

    public static void require(boolean condition, String expectation) {
        if (!condition) {
            throw new IllegalArgumentException(expectation);
        }
    }
}
