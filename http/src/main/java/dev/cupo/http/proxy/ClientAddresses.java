package dev.cupo.http.proxy;

import dev.cupo.address.Address;
import dev.cupo.address.AddressRanges;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/**
 * Tells who a request's client is: the socket's peer, or whoever the trusted proxies say they forward for.
 *
 * <p>Each proxy appends its own peer to the header, so the header is read from the right, and only as far as its
 * writers are trusted. What lies beyond is the client's own text and is never looked at.
 */
public final class ClientAddresses {
    private static final System.Logger LOG = System.getLogger(ClientAddresses.class.getName());
    private static final String NO_ADDRESS = "unknown";

    private final AddressRanges trustedProxies;
    private final String headerName;
    private final HopFormat format;
    private final AtomicBoolean adviceDue;

    /**
     * Believes a header only as far as these proxies wrote it.
     *
     * @param headerName {@code Forwarded} is read as RFC 7239 has it, any other as a list of addresses
     */
    public ClientAddresses(AddressRanges trustedProxies, String headerName) {
        this.trustedProxies = trustedProxies;
        this.headerName = headerName;
        this.format = headerName.equalsIgnoreCase("Forwarded") ? HopFormat.FORWARDED : HopFormat.ADDRESS_LIST;
        this.adviceDue = new AtomicBoolean(trustedProxies.isEmpty());
    }

    /**
     * The client's whole address in canonical form, or {@code unknown} if the peer has none, as on a Unix socket.
     *
     * @param headerLines gives the lines of a header in the order received, and an empty list if it is absent
     */
    public String of(String peer, Function<String, List<String>> headerLines) {
        Address address = HopFormat.node(peer);
        if (address == null) {
            return NO_ADDRESS;
        }
        if (trustedProxies.contains(address)) {
            return behind(address, headerLines.apply(headerName)).toString();
        }
        if (adviceDue.get()
                && AddressRanges.PRIVATE.contains(address)
                && !headerLines.apply(headerName).isEmpty()) {
            adviseOnce(address);
        }
        boolean canonical = peer.indexOf(':') < 0 && peer.charAt(0) != '[';
        return canonical ? peer : address.toString();
    }

    private Address behind(Address proxy, List<String> lines) {
        Address nearest = proxy;
        for (int i = lines.size() - 1; i >= 0; i--) {
            String line = lines.get(i);
            for (int end = line.length(); end >= 0; ) {
                int comma = format.previous(',', line, end);
                Address hop = format.address(line.substring(comma + 1, end));
                if (hop == null) {
                    return nearest; // to read on would let the client choose its own key
                }
                if (!trustedProxies.contains(hop)) {
                    return hop;
                }
                nearest = hop;
                end = comma;
            }
        }
        return nearest;
    }

    private void adviseOnce(Address peer) {
        if (adviceDue.compareAndSet(true, false)) {
            LOG.log(
                    Level.WARNING,
                    "{0} arrived from the private address {1} and was ignored, so all clients behind that address"
                            + " share one counter. If it is your proxy, set cupo.proxies = {1}",
                    headerName,
                    peer);
        }
    }
}
