package dev.cupo.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HexFormat;

/** Checked-in samples of stored formats: hexadecimal, with comments that name the fields. */
public final class Samples {
    private Samples() {}

    public static byte[] read(String name) {
        try (InputStream in = Samples.class.getResourceAsStream("/samples/" + name)) {
            return HexFormat.of().parseHex(new String(in.readAllBytes(), UTF_8).replaceAll("#.*|\\s", ""));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
