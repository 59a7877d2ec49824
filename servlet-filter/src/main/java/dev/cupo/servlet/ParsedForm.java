package dev.cupo.servlet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.http.Exchange.FieldVisitor;
import dev.cupo.http.body.Form;
import dev.cupo.http.body.HeaderValue;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.Part;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;

/** A form whose bytes are gone, because an earlier filter asked for a parameter. */
final class ParsedForm {
    private ParsedForm() {}

    static void visit(HttpServletRequest request, FieldVisitor visitor) throws IOException {
        try {
            if (HeaderValue.parse(request.getContentType()).value().equals(Form.MULTIPART)) {
                visitParts(request, visitor);
            } else {
                visitParameters(request, visitor);
            }
        } catch (ServletException | RuntimeException malformed) {
            throw new IOException(malformed);
        }
    }

    /** The length of the names and values, less the query, whose parameters the container mixes in. */
    static long leastLength(HttpServletRequest request) {
        LongAdder length = new LongAdder();
        try {
            visit(request, (description, size, content) -> length.add(description.length() + size));
        } catch (IOException unreadableForTheApplicationToo) {
            return 0;
        }
        return length.sum()
                - Objects.requireNonNullElse(request.getQueryString(), "").length();
    }

    private static void visitParts(HttpServletRequest request, FieldVisitor visitor)
            throws IOException, ServletException {
        for (Part part : request.getParts()) {
            try (InputStream content = part.getInputStream()) {
                visitor.visit(part.getHeader("Content-Disposition"), part.getSize(), content);
            }
        }
    }

    private static void visitParameters(HttpServletRequest request, FieldVisitor visitor) throws IOException {
        for (Map.Entry<String, String[]> field : new TreeMap<>(request.getParameterMap()).entrySet()) {
            for (String value : field.getValue()) {
                byte[] bytes = value.getBytes(UTF_8);
                visitor.visit(field.getKey(), bytes.length, new ByteArrayInputStream(bytes));
            }
        }
    }
}
