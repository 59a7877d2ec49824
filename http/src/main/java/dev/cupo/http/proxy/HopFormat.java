package dev.cupo.http.proxy;

import dev.cupo.address.Address;
import org.jspecify.annotations.Nullable;

/** How a header lists the hops of a request. Both formats are scanned backwards, from the part that can be trusted. */
enum HopFormat {
    /** {@code 198.51.100.7, [2001:db8::1]:443} */
    ADDRESS_LIST {
        @Override
        int previous(char separator, String text, int end) {
            return text.lastIndexOf(separator, end - 1);
        }

        @Override
        @Nullable
        Address address(String hop) {
            return node(hop.strip());
        }
    },

    /** {@code for=198.51.100.7;proto=https, for="[2001:db8::1]:443"} */
    FORWARDED {
        @Override
        int previous(char separator, String text, int end) {
            boolean quoted = false;
            for (int i = end - 1; i >= 0; i--) {
                char c = text.charAt(i);
                if (c == '"') {
                    // An opening quote follows '=', so one that follows a backslash is inside the string.
                    quoted = !quoted || (i > 0 && text.charAt(i - 1) == '\\');
                } else if (c == separator && !quoted) {
                    return i;
                }
            }
            return -1;
        }

        @Override
        @Nullable
        Address address(String hop) {
            String client = null;
            for (int end = hop.length(); end >= 0; ) {
                int semicolon = previous(';', hop, end);
                String pair = hop.substring(semicolon + 1, end).strip();
                if (pair.regionMatches(true, 0, FOR, 0, FOR.length())) {
                    if (client != null) {
                        return null; // one of the two came in with a value that the proxy copied
                    }
                    client = unquoted(pair.substring(FOR.length()));
                }
                end = semicolon;
            }
            return client == null ? null : node(client);
        }
    };

    private static final String FOR = "for=";

    /** The index of the last separator before {@code end}, or -1. */
    abstract int previous(char separator, String text, int end);

    /** The address that one hop names, or null if it names none. */
    abstract @Nullable Address address(String hop);

    /** Reads an address that may have brackets and a port. */
    static @Nullable Address node(String text) {
        if (text.startsWith("[")) {
            int close = text.indexOf(']');
            boolean wellFormed = close == text.length() - 1 || (close > 0 && text.charAt(close + 1) == ':');
            return wellFormed ? Address.parse(text.substring(1, close)) : null;
        }
        Address address = Address.parse(text);
        if (address != null) {
            return address;
        }
        int port = text.lastIndexOf(':');
        return port < 0 ? null : Address.parse(text.substring(0, port));
    }

    private static String unquoted(String value) {
        boolean quoted = value.length() >= 2 && value.startsWith("\"") && value.endsWith("\"");
        return quoted ? value.substring(1, value.length() - 1).replace("\\", "") : value;
    }
}
