package dev.cupo.suite.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.List;

/** A response that is read as it arrives. Closing it aborts the request, as a client that goes away does. */
public final class Connection implements AutoCloseable {

    private final Socket socket;
    private final BufferedReader response;
    private int status;

    Connection(Socket socket) throws IOException {
        this.socket = socket;
        socket.setSoLinger(true, 0);
        response = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
    }

    /** Writes more of the request. */
    public void send(String text) {
        try {
            socket.getOutputStream().write(text.getBytes(ISO_8859_1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int status() {
        if (status == 0) {
            status = Integer.parseInt(awaitLine("HTTP/1.").substring(9, 12));
        }
        return status;
    }

    /** Reads up to the next line that holds this text, and returns that line. */
    public String awaitLine(String text) {
        return response.lines()
                .filter(line -> line.contains(text))
                .findFirst()
                .orElseThrow(() -> new AssertionError("The response ended without " + text));
    }

    /** The lines after the headers, as they were sent. */
    public List<String> body() {
        return response.lines().dropWhile(line -> !line.isEmpty()).skip(1).toList();
    }

    /** Whether the rest of the response holds this text. */
    public boolean reaches(String text) {
        return response.lines().anyMatch(line -> line.contains(text));
    }

    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
