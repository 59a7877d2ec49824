package dev.cupo.http.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.address.AddressRanges;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientAddressesTest {
    private static final String PROXY = "10.0.0.1";
    private static final String XFF = "X-Forwarded-For";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            198.51.100.7                       | 198.51.100.7
            203.0.113.9, 198.51.100.7          | 198.51.100.7
            203.0.113.9,198.51.100.7,10.0.0.2  | 198.51.100.7
            198.51.100.7:50001                 | 198.51.100.7
            [2001:DB8::1]:443                  | 2001:db8::1
            [2001:db8::1]                      | 2001:db8::1
            2001:db8:0:0:0:0:0:1               | 2001:db8::1
            2001:db8::1:50001                  | 2001:db8::1
            ::ffff:198.51.100.7                | 198.51.100.7
            10.0.0.3, 10.0.0.2                 | 10.0.0.3
            203.0.113.9, unknown               | 10.0.0.1
            203.0.113.9, unknown, 10.0.0.2     | 10.0.0.2
            203.0.113.9,                       | 10.0.0.1
            203.0.113.9, client.example        | 10.0.0.1
            [                                  | 10.0.0.1
            [2001:db8::1]x                     | 10.0.0.1
            ''                                 | 10.0.0.1
            """)
    void anAddressListIsReadFromTheRightPastTrustedHops(String header, String client) {
        assertThat(client(PROXY, XFF, header)).isEqualTo(client);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            for=198.51.100.7                                  | 198.51.100.7
            proto=https; For="198.51.100.7:4711" ;by=10.0.0.1 | 198.51.100.7
            for="[2001:db8::1]:_port", for=10.0.0.2           | 2001:db8::1
            for=198.51.100.7;host="a, for=203.0.113.9"        | 198.51.100.7
            for=198.51.100.7;host="a\\";for=203.0.113.9;\\\\" | 198.51.100.7
            for="203.0.113.9, for=198.51.100.7                | 198.51.100.7
            for=198.51.100.7;host=a;for=203.0.113.9           | 10.0.0.1
            for=203.0.113.9, for=_hidden                      | 10.0.0.1
            for=203.0.113.9, proto=https                      | 10.0.0.1
            for="                                             | 10.0.0.1
            """)
    void forwardedIsReadWithItsQuoting(String header, String client) {
        assertThat(client(PROXY, "forwarded", header)).isEqualTo(client);
    }

    @Test
    void severalLinesAreOneList() {
        assertThat(client(PROXY, XFF, "203.0.113.9", "198.51.100.7", "10.0.0.2"))
                .isEqualTo("198.51.100.7");
        assertThat(client(PROXY, XFF)).isEqualTo(PROXY);
    }

    @Test
    void anUntrustedPeersHeaderIsIgnored() {
        String peer = "192.0.2.1";

        assertThat(client(peer, XFF, "198.51.100.7")).isSameAs(peer);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            0:0:0:0:0:0:0:1,        ::1
            [2001:db8:0:0:0:0:0:1], 2001:db8::1
            fe80:0:0:0:0:0:0:1%2,   fe80::1
            /run/app.sock,          unknown
            '',                     unknown
            """)
    void thePeerHasOneSpelling(String peer, String client) {
        assertThat(client(peer, XFF)).isEqualTo(client);
    }

    @Test
    void aProxyThatIsNotConfiguredIsLoggedOnce() {
        ClientAddresses addresses = new ClientAddresses(AddressRanges.parse(List.of()), XFF);
        List<String> logged = new ArrayList<>();
        Logger logger = Logger.getLogger(ClientAddresses.class.getName());
        logger.setFilter(line -> !logged.add(line.getMessage()));
        try {
            addresses.of(PROXY, name -> List.of());
            addresses.of("192.0.2.1", name -> List.of("198.51.100.7"));
            assertThat(logged).isEmpty();

            assertThat(addresses.of(PROXY, name -> List.of("198.51.100.7"))).isEqualTo(PROXY);
            addresses.of(PROXY, name -> List.of("198.51.100.8"));
            assertThat(logged).singleElement().asString().contains("cupo.proxies");
        } finally {
            logger.setFilter(null);
        }
    }

    @Property(seed = "1", tries = 500)
    void nothingTheClientWritesChangesItsAddress(@ForAll("clientText") String text) {
        assertThat(client(PROXY, XFF, text + ", 198.51.100.7")).isEqualTo("198.51.100.7");
        assertThat(client(PROXY, XFF, text + ", unknown")).isEqualTo(PROXY);
        assertThat(client(PROXY, "Forwarded", text + ", for=\"[2001:db8::1]\";proto=https"))
                .isEqualTo("2001:db8::1");
        assertThat(client(PROXY, "Forwarded", text + ", for=unknown")).isEqualTo(PROXY);
    }

    @Property(seed = "2", tries = 500)
    void anyHeaderGivesAnAddress(@ForAll("clientText") String text) {
        assertThat(client(PROXY, XFF, text)).isIn(PROXY, "203.0.113.9", "::");
        assertThat(client(PROXY, "Forwarded", text)).isIn(PROXY, "203.0.113.9", "::");
    }

    @Provide
    Arbitrary<String> clientText() {
        return Arbitraries.of("\"", "\\", ",", ";", " ", "[", "]", ":", "for=", " 203.0.113.9 ", "ñ")
                .list()
                .ofMaxSize(8)
                .map(parts -> String.join("", parts));
    }

    private static String client(String peer, String header, String... lines) {
        return new ClientAddresses(AddressRanges.parse(List.of("10.0.0.0/8")), header)
                .of(peer, name -> name.equals(header) ? List.of(lines) : List.of());
    }
}
