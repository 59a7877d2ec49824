package dev.cupo.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Keys;
import dev.cupo.ledger.Meter;
import dev.cupo.ledger.Terms.Role;
import dev.cupo.store.spi.Secrets;
import java.net.URLEncoder;

/**
 * The names of Cupo's keys in Redis. The hash tag is the namespace and the caller's key, with no limit in it, so that a
 * caller's limits share a slot. A stored key has no braces, so no caller's text can end the tag or start another.
 */
final class Layout {
    private final String prefix;
    private final Secrets secrets;

    Layout(String namespace, Secrets secrets) {
        this.prefix = "cupo:{" + URLEncoder.encode(namespace, UTF_8).replace("*", "%2A") + ":";
        this.secrets = secrets;
    }

    /** A reserve has the tag of the entry that it excuses, and its own key at the end. */
    byte[] ledger(Entry entry) {
        Meter meter = entry.terms().meter();
        String key = secrets.storedKey(meter, entry.key());
        String name = entry.terms().role() == Role.RESERVE
                ? prefix + secrets.storedKey(meter, Keys.first(entry.key())) + "}:" + meter.id() + ":" + key
                : prefix + key + "}:" + meter.id();
        return name.getBytes(UTF_8);
    }

    /** The glob of a meter's ledgers. */
    String ledgers(Meter meter) {
        return prefix + "*}:" + meter.id() + "*";
    }

    /** The stored key in the name of a ledger. */
    String storedKey(String ledger) {
        int tagEnd = ledger.indexOf('}');
        int meterEnd = ledger.indexOf(':', tagEnd + 2);
        return meterEnd < 0 ? ledger.substring(prefix.length(), tagEnd) : ledger.substring(meterEnd + 1);
    }

    byte[] record(String key) {
        return (prefix + key + "}:record").getBytes(UTF_8);
    }
}
