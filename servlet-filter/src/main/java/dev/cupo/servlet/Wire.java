package dev.cupo.servlet;

import dev.cupo.http.Reply;
import dev.cupo.http.response.Head;
import dev.cupo.http.response.Outlet;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import org.jspecify.annotations.Nullable;

/**
 * The last outlet: the container's response. It writes to the stream or the writer, whichever the application chose,
 * because that choice affects the content type and what earlier filters may still do.
 */
final class Wire implements Outlet {
    private record Text(PrintWriter writer, CharsetDecoder decoder) {}

    private final HeadNotingResponse response;
    private @Nullable Text text;
    private @Nullable ServletOutputStream stream;
    private @Nullable ByteArrayOutputStream lastBytes;
    private boolean replaced;
    private volatile boolean broken;

    Wire(HeadNotingResponse response) {
        this.response = response;
    }

    private HttpServletResponse container() {
        return (HttpServletResponse) response.getResponse();
    }

    ServletOutputStream useStream() throws IOException {
        if (stream == null) {
            stream = container().getOutputStream();
        }
        return stream;
    }

    /** Returns the charset that the writer is now fixed to. */
    Charset useWriter() throws IOException {
        PrintWriter writer = replaced ? null : container().getWriter();
        Charset charset = Charset.forName(container().getCharacterEncoding());
        if (writer != null) {
            text = new Text(writer, charset.newDecoder().onMalformedInput(CodingErrorAction.REPLACE));
        }
        return charset;
    }

    /** The response has been reset, and may choose again. */
    void forgetChoice() {
        text = null;
        stream = null;
    }

    /** The container is done with the response, and may give it to another request. */
    void breakOff() {
        broken = true;
    }

    boolean isReplaced() {
        return replaced;
    }

    /** Holds back what is written, which the client would take for the end, until {@link #end}. */
    void holdBack() {
        lastBytes = new ByteArrayOutputStream();
    }

    @Override
    public Head head() {
        return response.head();
    }

    @Override
    public @Nullable String contentType() {
        return broken ? null : container().getContentType();
    }

    @Override
    public boolean isCommitted() {
        return broken || container().isCommitted();
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (lastBytes != null) {
            lastBytes.write(bytes, offset, length);
        } else if (isOpen() && text != null) {
            CharBuffer chars = CharBuffer.allocate((int) Math.ceil(length * (double) text.decoder.maxCharsPerByte()));
            text.decoder.decode(ByteBuffer.wrap(bytes, offset, length), chars, false);
            text.writer.write(chars.array(), 0, chars.position());
        } else if (isOpen()) {
            useStream().write(bytes, offset, length);
        }
    }

    @Override
    public void flush() throws IOException {
        if (!isOpen()) {
            return;
        }
        if (text != null && text.writer.checkError()) {
            throw new IOException("The client has gone");
        } else if (text == null && stream != null) {
            stream.flush();
        } else if (text == null) {
            container().flushBuffer();
        }
    }

    void close() throws IOException {
        if (isOpen() && text != null) {
            text.writer.close();
        } else if (isOpen()) {
            useStream().close();
        }
    }

    private boolean isOpen() throws IOException {
        if (broken) {
            throw new IOException("The client has gone");
        }
        return !replaced;
    }

    @Override
    public void discard() {}

    @Override
    public void replace(Reply reply) throws IOException {
        if (isOpen()) {
            replaced = true;
            Responses.send(reply, container());
        }
    }

    @Override
    public void end(Ending ending) throws IOException {
        ByteArrayOutputStream last = lastBytes;
        if (last != null && ending != Ending.INTERRUPTED) {
            lastBytes = null;
            write(last.toByteArray(), 0, last.size());
        }
    }
}
