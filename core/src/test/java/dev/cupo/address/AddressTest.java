package dev.cupo.address;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AddressTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            0.0.0.0,                  0.0.0.0
            255.255.255.255,          255.255.255.255
            ::ffff:1.2.3.4,           1.2.3.4
            0:0:0:0:0:FFFF:0102:0304, 1.2.3.4
            ::1.2.3.4,                ::102:304
            ::,                       ::
            0:0:0:0:0:0:0:1,          ::1
            1:2:3:4:5:6:7::,          1:2:3:4:5:6:7:0
            2001:0DB8:0:0:1:0:0:1,    2001:db8::1:0:0:1
            2001:0:0:1:0:0:0:1,       2001:0:0:1::1
            fe80::1%eth0,             fe80::1
            """)
    void everySpellingHasOneCanonicalText(String spelling, String canonical) {
        assertThat(Address.parse(spelling)).hasToString(canonical).isEqualTo(Address.parse(canonical));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                " 1.2.3.4",
                "1.2.3",
                "1.2.3.4.5",
                "1.2.3.",
                ".1.2.3",
                "010.0.0.1",
                "1.2.3.00",
                "256.0.0.1",
                "16909060",
                "1.2.3.4%eth0",
                "1.2.3.4:80",
                "１.2.3.4",
                "localhost",
                ":",
                ":::",
                "1::2::3",
                ":1::2",
                "1::2:",
                "12345::",
                "1:2:3:4:5:6:7",
                "1:2:3:4:5:6:7:8:9",
                "1:2:3:4::5:6:7:8",
                "1.2.3.4::",
                "1:2:3:4:5:6:7:1.2.3.4",
                "::g",
                "::1%",
                "%::",
                "1:%:",
                "[::1]"
            })
    void anythingElseIsNoAddress(String text) {
        assertThat(Address.parse(text)).isNull();
    }

    @Test
    void hugeTextIsNoAddress() {
        assertThat(Address.parse("::1%" + "a".repeat(1_000_000))).isNull();
    }

    @Test
    void maskingLeavesIpv4Whole() {
        assertThat(Address.parse("198.51.100.7").masked(56)).hasToString("198.51.100.7");
        assertThat(Address.parse("2001:db8:1:2ff::9").masked(56)).hasToString("2001:db8:1:200::");
        assertThatIllegalArgumentException().isThrownBy(() -> new Address(1, 1).masked(129));
    }

    @Property(seed = "1", tries = 500)
    void textRoundTripsThroughTheJdk(@ForAll("addresses") Address address) throws UnknownHostException {
        InetAddress reference = InetAddress.getByAddress(bytes(address));

        assertThat(Address.parse(reference.getHostAddress())).isEqualTo(address);
        assertThat(Address.parse(address.toString())).isEqualTo(address);
    }

    @Property(seed = "2", tries = 3000)
    void readsIpv6AsTheJdkDoes(@ForAll("nearIpv6") String text) throws UnknownHostException {
        Address address = Address.parse(text);

        assertThat(address == null ? null : InetAddress.getByAddress(bytes(address)))
                .isEqualTo(jdkLiteral(text));
    }

    @Property(seed = "3", tries = 300)
    void maskingClearsTheTrailingBits(@ForAll("addresses") Address address, @ForAll @IntRange(max = 128) int bits) {
        int cleared = address.isV4() ? 0 : 128 - bits;

        assertThat(new BigInteger(1, bytes(address.masked(bits))))
                .isEqualTo(new BigInteger(1, bytes(address)).shiftRight(cleared).shiftLeft(cleared));
    }

    @Provide
    Arbitrary<Address> addresses() {
        Arbitrary<Short> group = Arbitraries.oneOf(Arbitraries.just((short) 0), Arbitraries.shorts());
        Arbitrary<Address> v6 = group.list().ofSize(8).map(groups -> {
            ByteBuffer bytes = ByteBuffer.allocate(16);
            groups.forEach(bytes::putShort);
            return new Address(bytes.getLong(0), bytes.getLong(8));
        });
        return Arbitraries.oneOf(v6, Arbitraries.integers().map(bits -> Address.v4(Integer.toUnsignedLong(bits))));
    }

    @Provide
    Arbitrary<String> nearIpv6() {
        return Arbitraries.of("", "", "0", "1", "a", "00b", "FFFF", "db8", "12345", "1.2.3.4")
                .list()
                .ofMinSize(2)
                .ofMaxSize(9)
                .map(groups -> String.join(":", groups));
    }

    /** In brackets the JDK takes only a literal, and looks nothing up. */
    private static InetAddress jdkLiteral(String text) {
        try {
            return InetAddress.getByName("[" + text + "]");
        } catch (UnknownHostException notALiteral) {
            return null;
        }
    }

    private static byte[] bytes(Address address) {
        return ByteBuffer.allocate(16)
                .putLong(address.high())
                .putLong(address.low())
                .array();
    }
}
