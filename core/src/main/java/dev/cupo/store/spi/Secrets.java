package dev.cupo.store.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.ledger.Keys;
import dev.cupo.ledger.Meter;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.concurrent.atomic.AtomicReference;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Keeps what clients sent out of stores, files and logs. */
public final class Secrets {
    private static final String ALGORITHM = "HmacSHA256";

    private final SecretKeySpec secret;

    /** A spare, because making one costs more than using it; a thread local would outlive a redeploy. */
    private final AtomicReference<@Nullable Mac> idle = new AtomicReference<>();

    public Secrets(String secret) {
        this.secret = new SecretKeySpec(secret.getBytes(UTF_8), ALGORITHM);
    }

    /** How a key is written outside the heap. */
    public String storedKey(Meter meter, Object key) {
        return meter.secret() && !Keys.isAddress(key) ? conceal(Keys.text(key)) : Keys.text(key);
    }

    /** The first 128 bits of the text's HMAC, in hexadecimal. */
    public String conceal(String text) {
        Mac spare = idle.getAndSet(null);
        Mac mac = spare != null ? spare : newMac();
        byte[] hash = mac.doFinal(text.getBytes(UTF_8));
        idle.set(mac);
        return HexFormat.of().formatHex(hash, 0, 16);
    }

    private Mac newMac() {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(secret);
            return mac;
        } catch (GeneralSecurityException e) {
            throw new AssertionError("Every JDK has " + ALGORITHM, e);
        }
    }
}
