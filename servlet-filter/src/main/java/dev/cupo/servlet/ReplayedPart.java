package dev.cupo.servlet;

import dev.cupo.http.body.BodyException;
import dev.cupo.http.body.Form;
import dev.cupo.http.body.FormPart;
import dev.cupo.http.body.HeaderValue;
import dev.cupo.http.body.Multipart;
import jakarta.servlet.MultipartConfigElement;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.Part;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A part of a form that Cupo has read. */
record ReplayedPart(FormPart part, Path folder) implements Part {

    /** The parts of a request's form, within the limits of its servlet's multipart configuration. */
    static Collection<Part> all(byte[] body, Charset charset, HttpServletRequest request)
            throws IOException, ServletException {
        HeaderValue type = HeaderValue.parse(request.getContentType());
        if (!type.value().equals(Form.MULTIPART)) {
            throw new ServletException("The request is not " + Form.MULTIPART);
        }
        MultipartConfigElement config = MultipartConfigs.of(request);
        checkSize(body.length, config.getMaxRequestSize(), "maxRequestSize");
        List<FormPart> parts;
        try {
            parts = Multipart.parse(body, type, charset)
                    .orElseThrow(() -> new IOException("The multipart body is malformed"));
        } catch (BodyException e) {
            throw new IllegalStateException("The form has too many parts", e);
        }
        parts.forEach(part -> checkSize(part.size(), config.getMaxFileSize(), "maxFileSize"));
        Path temporary = request.getServletContext().getAttribute(ServletContext.TEMPDIR) instanceof File own
                ? own.toPath()
                : Path.of(System.getProperty("java.io.tmpdir"));
        return parts.stream()
                .filter(part -> part.name() != null)
                .<Part>map(part -> new ReplayedPart(part, temporary.resolve(config.getLocation())))
                .toList();
    }

    private static void checkSize(long size, long most, String setting) {
        if (most >= 0 && size > most) {
            throw new IllegalStateException("The upload's size exceeds the " + setting + " of " + most + " bytes");
        }
    }

    @Override
    public InputStream getInputStream() {
        return part.open();
    }

    @Override
    public @Nullable String getContentType() {
        return part.header("Content-Type");
    }

    @Override
    public @Nullable String getName() {
        return part.name();
    }

    @Override
    public @Nullable String getSubmittedFileName() {
        return part.fileName();
    }

    @Override
    public long getSize() {
        return part.size();
    }

    @Override
    public void write(String fileName) throws IOException {
        Files.copy(part.open(), folder.resolve(fileName), StandardCopyOption.REPLACE_EXISTING);
    }

    @Override
    public void delete() {}

    @Override
    public @Nullable String getHeader(String name) {
        return part.header(name);
    }

    @Override
    public Collection<String> getHeaders(String name) {
        return part.headers().getOrDefault(name.toLowerCase(Locale.ROOT), List.of());
    }

    @Override
    public Collection<String> getHeaderNames() {
        return part.headers().keySet();
    }
}
