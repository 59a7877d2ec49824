package dev.cupo.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Objects;

/** A Lua script, and the digest by which Redis knows it once it has run. */
record Script(String source, String digest) {
    static final Script LEDGER = load("ledger.lua");
    static final Script REPLACE = load("replace.lua");

    static Script of(String source) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-1").digest(source.getBytes(UTF_8));
            return new Script(source, HexFormat.of().formatHex(digest));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JDK has SHA-1", e);
        }
    }

    /** The version that Redis runs past its {@code maxmemory}, and that therefore keeps new callers out by itself. */
    Script whenFull() {
        return of(source.replace("#!lua", "#!lua flags=allow-oom").replace("local FULL = false", "local FULL = true"));
    }

    private static Script load(String name) {
        try (InputStream in = Objects.requireNonNull(Script.class.getResourceAsStream(name), name)) {
            return of(new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
