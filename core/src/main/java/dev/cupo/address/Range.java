package dev.cupo.address;

/** The addresses whose first {@code bits} of 128 are those of {@code network}. */
record Range(Address network, int bits) {
    private static final int V4_BITS = 32;

    static Range parse(String text) {
        int slash = text.indexOf('/');
        String literal = slash < 0 ? text : text.substring(0, slash);
        Address address = Address.parse(literal);
        if (address == null) {
            throw new IllegalArgumentException("'" + text + "' is not an address (192.0.2.7, 2001:db8::1),"
                    + " a CIDR range (10.0.0.0/8, 2001:db8::/32) or 'private'; host names are not looked up");
        }
        if (slash < 0) {
            return new Range(address, Address.BITS);
        }
        int width = literal.contains(":") ? Address.BITS : V4_BITS;
        String length = text.substring(slash + 1);
        if (!isShortNumber(length) || Integer.parseInt(length) > width) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a CIDR range: after the slash comes a number from 0 to " + width);
        }
        int bits = Address.BITS - width + Integer.parseInt(length);
        Range range = new Range(address.prefix(bits), bits);
        if (!range.network.equals(address)) {
            // Guessing could turn a slip such as /2 for /32 into trust in a quarter of the Internet.
            throw new IllegalArgumentException("'" + text + "' has bits set beyond its prefix: write " + range
                    + " for the range, or " + address + " for the one address");
        }
        return range;
    }

    private static boolean isShortNumber(String text) {
        return !text.isEmpty() && text.length() <= 3 && text.chars().allMatch(c -> c >= '0' && c <= '9');
    }

    boolean contains(Address address) {
        return address.isV4() == network.isV4() && address.sharedBits(network) >= bits;
    }

    @Override
    public String toString() {
        return network + "/" + (network.isV4() ? bits - (Address.BITS - V4_BITS) : bits);
    }
}
