package dev.cupo.address;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddressRangesTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            192.0.2.7,           192.0.2.7,        192.0.2.6
            192.0.2.128/25,      192.0.2.255,      192.0.2.127
            0.0.0.0/0,           203.0.113.1,      ::1
            ::/0,                2001:db8::1,      203.0.113.1
            ::ffff:10.0.0.0/104, 10.9.9.9,         11.0.0.0
            2001:db8::/32,       2001:db8:ffff::1, 2001:db9::
            2001:db8::/65,       2001:db8::7fff:0:0:0, 2001:db8::8000:0:0:0
            private,             127.0.0.2,        128.0.0.1
            private,             172.31.255.255,   172.32.0.0
            private,             192.168.0.1,      192.169.0.1
            private,             169.254.0.1,      169.255.0.1
            ' Private ',         ::1,              ::2
            private,             fd12::1,          2001:db8::1
            private,             fe80::1%eth0,     fec0::1
            """)
    void aRangeEndsWhereItsPrefixDoes(String item, String inside, String outside) {
        AddressRanges ranges = AddressRanges.parse(List.of(item));

        assertThat(ranges.contains(Address.parse(inside))).isTrue();
        assertThat(ranges.contains(Address.parse(outside))).isFalse();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            proxy.example,        a CIDR range
            10.0.0/8,             a CIDR range
            10.0.0.0/33,          0 to 32
            10.0.0.0/,            0 to 32
            10.0.0.0/-1,          0 to 32
            127.0.0.1/2222222222, 0 to 32
            ::/129,               0 to 128
            192.168.1.5/24,       write 192.168.1.0/24
            """)
    void aBadItemIsNamedWithWhatIsAccepted(String item, String advice) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> AddressRanges.parse(List.of("private", item)))
                .withMessageContainingAll("'" + item + "'", advice);
    }

    @Test
    void blankItemsNameNothing() {
        assertThat(AddressRanges.parse(List.of(" ")).isEmpty()).isTrue();
        assertThat(AddressRanges.PRIVATE.isEmpty()).isFalse();
    }
}
