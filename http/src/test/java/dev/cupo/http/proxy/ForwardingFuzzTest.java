package dev.cupo.http.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.address.Address;
import dev.cupo.address.AddressRanges;
import dev.cupo.testing.FuzzTarget;
import java.util.List;

/** Any header gives an address, and nothing that a client writes changes the one that its proxy appends. */
class ForwardingFuzzTest extends FuzzTarget {
    private static final AddressRanges PROXIES = AddressRanges.parse(List.of("10.0.0.0/8"));
    private static final String PROXY = "10.0.0.1";
    private static final String CLIENT = "2001:db8::7";

    @Override
    protected void check(byte[] input) {
        String written = new String(input, ISO_8859_1);
        check("X-Forwarded-For", written, "[2001:DB8::7]:443, 10.0.0.2");
        check("Forwarded", written, "for=\"[2001:DB8::7]:443\";proto=https, for=10.0.0.2");
    }

    private static void check(String header, String written, String appended) {
        ClientAddresses addresses = new ClientAddresses(PROXIES, header);
        String client = addresses.of(PROXY, name -> List.of(written.split("\n", -1)));
        assertThat(Address.parse(client)).hasToString(client);

        assertThat(addresses.of(PROXY, name -> List.of(written + ", " + appended)))
                .isEqualTo(CLIENT);
        assertThat(addresses.of(PROXY, name -> List.of(written, appended))).isEqualTo(CLIENT);
        assertThat(addresses.of(CLIENT, name -> List.of(written))).isEqualTo(CLIENT);
    }
}
