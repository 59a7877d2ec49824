package dev.cupo.address;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An immutable set of addresses, written as single addresses, CIDR ranges and the keyword {@code private}. */
public final class AddressRanges {
    /** The loopback, private, link-local and unique-local addresses. */
    public static final AddressRanges PRIVATE = new AddressRanges(Stream.of(
                    "127.0.0.0/8",
                    "10.0.0.0/8",
                    "172.16.0.0/12",
                    "192.168.0.0/16",
                    "169.254.0.0/16",
                    "::1",
                    "fe80::/10",
                    "fc00::/7")
            .map(Range::parse)
            .toList());

    private final List<Range> ranges;

    private AddressRanges(List<Range> ranges) {
        this.ranges = List.copyOf(ranges);
    }

    /**
     * Reads items such as {@code 192.0.2.7}, {@code 10.0.0.0/8}, {@code 2001:db8::/32} and {@code private}.
     *
     * @throws IllegalArgumentException naming the first item that is none of these
     */
    public static AddressRanges parse(List<String> items) {
        List<Range> ranges = new ArrayList<>();
        for (String item : items) {
            if (item.strip().equalsIgnoreCase("private")) {
                ranges.addAll(PRIVATE.ranges);
            } else if (!item.isBlank()) {
                ranges.add(Range.parse(item.strip()));
            }
        }
        return new AddressRanges(ranges);
    }

    /** Whether any range holds the address. An IPv6 range holds no IPv4 address, not even {@code ::/0}. */
    public boolean contains(Address address) {
        for (int i = 0; i < ranges.size(); i++) {
            if (ranges.get(i).contains(address)) {
                return true;
            }
        }
        return false;
    }

    /** Whether there is no range at all. */
    public boolean isEmpty() {
        return ranges.isEmpty();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AddressRanges that && ranges.equals(that.ranges);
    }

    @Override
    public int hashCode() {
        return ranges.hashCode();
    }

    @Override
    public String toString() {
        return ranges.stream().map(Range::toString).collect(Collectors.joining(", "));
    }
}
