package dev.cupo.servlet;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;

/** Encodes text and passes it on at once, without the flush that would commit a response. */
final class EagerWriter extends Writer {
    private final ByteArrayOutputStream encoded = new ByteArrayOutputStream();
    private final Writer encoder;
    private final OutputStream out;

    EagerWriter(OutputStream out, Charset charset) {
        this.encoder = new OutputStreamWriter(encoded, charset);
        this.out = out;
    }

    @Override
    public void write(char[] chars, int offset, int length) throws IOException {
        encoded.reset();
        encoder.write(chars, offset, length);
        encoder.flush();
        encoded.writeTo(out);
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
