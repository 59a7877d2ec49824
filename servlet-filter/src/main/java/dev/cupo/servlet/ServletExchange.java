package dev.cupo.servlet;

import dev.cupo.http.Exchange;
import dev.cupo.http.RefusedException;
import dev.cupo.http.body.Entity;
import dev.cupo.http.body.Form;
import dev.cupo.http.response.Outlet;
import dev.cupo.http.route.RequestPath;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.security.Principal;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A servlet request and response, as the limits see them. */
final class ServletExchange implements Exchange, Entity {
    private final HttpServletRequest request;
    private final HttpServletResponse response;
    private final Installation installation;
    private @Nullable ScreenedRequest screened;
    private @Nullable TappedResponse tapped;
    private @Nullable Entity framework;
    private boolean passedOn;

    ServletExchange(HttpServletRequest request, HttpServletResponse response, Installation installation) {
        this.request = request;
        this.response = response;
        this.installation = installation;
    }

    /** The request to pass down the chain, which is wrapped only if its body or its response needs that. */
    HttpServletRequest passOn() {
        // A fact may be sought in a form at any time, by a call of require.
        if (tapped != null || Form.isForm(request.getContentType())) {
            screened();
        }
        passedOn = true;
        return screened != null ? screened : request;
    }

    /** The response to pass down the chain. */
    HttpServletResponse response() {
        return tapped != null ? tapped : response;
    }

    @Nullable
    TappedResponse tapped() {
        return tapped;
    }

    private ScreenedRequest screened() {
        if (screened == null) {
            screened = new ScreenedRequest(request, this);
        }
        return screened;
    }

    /** While a framework that has the body is identifying the caller, the body is read from the framework. */
    void readThrough(@Nullable Entity entity) {
        framework = entity;
    }

    @Override
    public @Nullable Entity entity() {
        return framework != null || screened != null || !passedOn ? this : null;
    }

    @Override
    public @Nullable InputStream open() throws IOException {
        return framework != null ? framework.open() : screened().open();
    }

    @Override
    public long parsedLength() {
        return ParsedForm.leastLength(request);
    }

    @Override
    public void restore(byte[] bytes) {
        if (framework != null) {
            framework.restore(bytes);
        }
        screened().restore(bytes);
    }

    @Override
    public void withholdBody(RefusedException refusal) {
        screened().withhold(refusal);
    }

    @Override
    public void visitParsedForm(FieldVisitor visitor) throws IOException {
        ParsedForm.visit(request, visitor);
    }

    @Override
    public void tap(UnaryOperator<Outlet> outlet) {
        if (tapped == null) {
            if (passedOn) {
                throw new IllegalStateException("The response has gone down the chain untapped");
            }
            tapped = new TappedResponse(response, request.getMethod().equals("HEAD"));
        }
        tapped.tap(outlet);
    }

    String servletName() {
        return Bridge.servletName(request);
    }

    @Override
    public String rawPath() {
        return request.getRequestURI();
    }

    @Override
    public String method() {
        return request.getMethod();
    }

    @Override
    public RequestPath path() {
        String raw = afterContext(
                request.getRequestURI(), request.getServletContext().getContextPath());
        String servlet = request.getServletPath();
        if (servlet == null) {
            // Tomcat authenticates even a request that no servlet is mapped to.
            return RequestPath.ofRaw(raw);
        }
        String info = request.getPathInfo();
        return RequestPath.of(info == null ? servlet : servlet + info, raw);
    }

    /** Skips as many segments as the context path has, because the client may have spelt it in any way. */
    static String afterContext(String uri, String contextPath) {
        int start = 0;
        for (int slash = contextPath.length() > 1 ? 0 : -1; slash >= 0; slash = contextPath.indexOf('/', slash + 1)) {
            while (uri.startsWith("/", start)) {
                start++;
            }
            start = uri.indexOf('/', start);
            if (start < 0) {
                return "";
            }
        }
        return uri.substring(start);
    }

    @Override
    public String peer() {
        return Objects.requireNonNullElse(request.getRemoteAddr(), "");
    }

    @Override
    public @Nullable String header(String name) {
        return request.getHeader(name);
    }

    @Override
    public List<String> headerLines(String name) {
        return request.getHeader(name) == null ? List.of() : Collections.list(request.getHeaders(name));
    }

    @Override
    public @Nullable String queryString() {
        return request.getQueryString();
    }

    @Override
    public @Nullable String cookie(String name) {
        Cookie[] cookies = orNull(request::getCookies);
        for (int i = 0; cookies != null && i < cookies.length; i++) {
            if (cookies[i].getName().equals(name)) {
                return cookies[i].getValue();
            }
        }
        return null;
    }

    @Override
    public @Nullable String attribute(String name) {
        return Objects.toString(request.getAttribute(name), null);
    }

    @Override
    public List<String> parameter(String name) {
        String[] values = orNull(() -> request.getParameterValues(name));
        return values == null ? List.of() : List.of(values);
    }

    /** Some containers throw on what they cannot parse. That is the application's to meet, after it is counted. */
    private static <T> @Nullable T orNull(Supplier<T> parsed) {
        try {
            return parsed.get();
        } catch (RuntimeException malformed) {
            return null;
        }
    }

    @Override
    public @Nullable String principal() {
        Principal principal = request.getUserPrincipal();
        return principal == null ? null : principal.getName();
    }

    @Override
    public boolean hasRole(String role) {
        return request.isUserInRole(role);
    }

    @Override
    public boolean identifiesLater() {
        return framework != null || installation.isBoundForResource(request);
    }

    @Override
    public Collection<String> responseHeader(String name) {
        return response.getHeaders(name);
    }

    @Override
    public void setHeader(String name, String value) {
        if (!response.isCommitted()) {
            response.setHeader(name, value);
        }
    }

    @Override
    public void removeHeaders(Collection<String> names) {
        if (!response.isCommitted() && names.stream().anyMatch(response::containsHeader)) {
            if (tapped != null) {
                tapped.resetBuffer();
            }
            Responses.resetWithout(names, response);
        }
    }
}
