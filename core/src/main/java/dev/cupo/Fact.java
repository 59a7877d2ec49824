package dev.cupo;

import dev.cupo.address.Address;
import dev.cupo.ledger.Keys;
import dev.cupo.policy.Policy;
import dev.cupo.policy.Vocabulary;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one fact that a policy names. */
final class Fact {
    private final String name;
    private final Fact[] sources;
    private final int ipv6Prefix;
    private final boolean isAddress;
    private final boolean isVerbatim;
    private final boolean isGlobal;
    private final boolean isClientSent;
    private final boolean hasTrustedSource;

    Fact(String name, Policy policy) {
        this.name = name.intern();
        this.sources = policy.vocabulary().sources(name).stream()
                .map(source -> new Fact(source, policy))
                .toArray(Fact[]::new);
        this.ipv6Prefix = policy.ipv6Prefix();
        this.isAddress = name.equals(Vocabulary.IP);
        this.isVerbatim = !isAddress && !name.equals(Vocabulary.METHOD);
        this.isGlobal = name.equals(Vocabulary.GLOBAL);
        this.isClientSent = policy.vocabulary().isClientSent(name);
        this.hasTrustedSource = Stream.of(sources).anyMatch(source -> !source.isClientSent && !source.isAddress);
    }

    String name() {
        return name;
    }

    boolean isAddress() {
        return isAddress;
    }

    @Nullable
    String read(Facts facts) {
        String value = ownValue(facts);
        for (int i = 0; value == null && i < sources.length; i++) {
            value = sources[i].read(facts);
        }
        return value;
    }

    /** The fact as a key, or part of one. Values that count together give the same key. */
    @Nullable
    Object readKey(Facts facts) {
        String value = ownValue(facts);
        if (value == null) {
            return keyOfSources(facts);
        }
        return Keys.of(isVerbatim ? value : canonical(value));
    }

    private String canonical(String value) {
        return isAddress ? network(value) : value.equals("HEAD") ? "GET" : value;
    }

    private @Nullable Object keyOfSources(Facts facts) {
        for (Fact source : sources) {
            Object key = source.readKey(facts);
            if (key != null) {
                // Or a client could spend another's allowance by sending that address or user name as its API key.
                return source.isAddress
                        ? Keys.address(key)
                        : source.isClientSent && hasTrustedSource ? Keys.claimed(key) : key;
            }
        }
        return null;
    }

    private @Nullable String ownValue(Facts facts) {
        String value = isGlobal ? name : facts.get(name);
        return value == null || value.isEmpty() ? null : value;
    }

    /** An address as it is counted: by its network, if it is of IPv6. */
    String network(String text) {
        Address address = text.indexOf(':') < 0 ? null : Address.parse(text);
        if (address == null) {
            return text;
        }
        return address.isV4() ? address.toString() : address.masked(ipv6Prefix) + "/" + ipv6Prefix;
    }
}
