package dev.cupo.address;

import org.jspecify.annotations.Nullable;

/**
 * An IP address as 128 bits. IPv4 is held in its IPv4-mapped form, so {@code ::ffff:1.2.3.4} equals {@code 1.2.3.4}.
 *
 * @param high the first 64 bits
 * @param low the last 64 bits
 */
public record Address(long high, long low) {
    static final int BITS = 128;
    static final int GROUPS = 8;
    private static final long V4_MARK = 0xffffL;

    /**
     * Reads dotted IPv4 without leading zeros, or IPv6 in any legal spelling. A zone id is dropped.
     *
     * @return null for anything else, host names included
     */
    public static @Nullable Address parse(String text) {
        return AddressParser.parse(text);
    }

    static Address v4(long bits) {
        return new Address(0, (V4_MARK << 32) | bits);
    }

    /** Whether this is an IPv4 address. */
    public boolean isV4() {
        return high == 0 && (low >>> 32) == V4_MARK;
    }

    /** The network of an IPv6 address's first {@code ipv6Bits} bits. An IPv4 address stays whole. */
    public Address masked(int ipv6Bits) {
        if (ipv6Bits < 0 || ipv6Bits > BITS) {
            throw new IllegalArgumentException("an IPv6 prefix has 0 to 128 bits, not " + ipv6Bits);
        }
        return isV4() ? this : prefix(ipv6Bits);
    }

    Address prefix(int bits) {
        return new Address(high & leadingOnes(bits), low & leadingOnes(bits - Long.SIZE));
    }

    /** How many leading bits the two addresses have in common. */
    int sharedBits(Address other) {
        return high == other.high
                ? Long.SIZE + Long.numberOfLeadingZeros(low ^ other.low)
                : Long.numberOfLeadingZeros(high ^ other.high);
    }

    private static long leadingOnes(int count) {
        return count <= 0 ? 0 : -1L << Math.max(0, Long.SIZE - count);
    }

    /** Dotted IPv4, or IPv6 as RFC 5952 spells it. */
    @Override
    public String toString() {
        return isV4() ? octet(0) + "." + octet(1) + "." + octet(2) + "." + octet(3) : v6Text();
    }

    private String v6Text() {
        int gapEnd = 0;
        int gapLength = 1; // a lone zero group is written out
        for (int i = 0, zeros = 0; i < GROUPS; i++) {
            zeros = group(i) == 0 ? zeros + 1 : 0;
            if (zeros > gapLength) {
                gapLength = zeros;
                gapEnd = i + 1;
            }
        }
        return gapEnd == 0 ? groups(0, GROUPS) : groups(0, gapEnd - gapLength) + "::" + groups(gapEnd, GROUPS);
    }

    private String groups(int from, int to) {
        StringBuilder text = new StringBuilder();
        for (int i = from; i < to; i++) {
            text.append(i == from ? "" : ":").append(Integer.toHexString(group(i)));
        }
        return text.toString();
    }

    private int group(int index) {
        return (int) ((index < 4 ? high : low) >>> (48 - 16 * (index % 4))) & 0xffff;
    }

    private int octet(int index) {
        return (int) (low >>> (24 - 8 * index)) & 0xff;
    }
}
