package dev.cupo.address;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.testing.FuzzTarget;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;

/** What is read as an address or a range is what the JDK reads, and is written so that it reads the same again. */
class AddressFuzzTest extends FuzzTarget {
    @Override
    protected void check(byte[] input) throws UnknownHostException {
        String text = new String(input, UTF_8);
        Address address = Address.parse(text);
        if (address != null) {
            assertThat(Address.parse(address.toString())).isEqualTo(address);
            assertThat(byTheJdk(address.toString())).isEqualTo(byTheJdk(text.split("%", 2)[0]));
            assertThat(AddressRanges.parse(List.of(address.toString())).contains(address))
                    .isTrue();
        }
        Range range;
        try {
            range = Range.parse(text);
        } catch (IllegalArgumentException e) {
            assertThat(e).hasMessageStartingWith("'" + text + "' ");
            return;
        }
        assertThat(Range.parse(range.toString())).isEqualTo(range);
        assertThat(range.contains(Address.parse(text.split("/", 2)[0]))).isTrue();
    }

    /** In brackets, text is an IPv6 literal or an error, and is never looked up. */
    private static InetAddress byTheJdk(String literal) throws UnknownHostException {
        return InetAddress.getByName(literal.contains(":") ? "[" + literal + "]" : "[::ffff:" + literal + "]");
    }
}
