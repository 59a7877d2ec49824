package dev.cupo.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.http.body.Entity;
import dev.cupo.http.response.Head;
import dev.cupo.http.response.Outlet;
import dev.cupo.http.route.RequestPath;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One request to a {@link Site}, and then its response. */
final class Call implements Exchange, Entity {
    final Map<String, String> response = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    int status = 200;
    String body = "";

    /** The body as the application read it; null if that did not run. */
    byte[] received;

    private final Gate gate;
    private final String method;
    private final String[] target;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private String peer = "192.0.2.1";
    private Consumer<Admission> handler = admission -> {};
    private Identity resourceCaller;
    private List<String> annotations = List.of();
    private boolean announced;
    private boolean ahead;
    private String loginUser;
    private String containerUser;
    private InputStream entity = InputStream.nullInputStream();
    private String text = "";
    private int piece = Integer.MAX_VALUE;
    private final Wire wire = new Wire();
    private Outlet outlet = wire;

    record User(String principal, Set<String> roles) implements Identity {
        @Override
        public boolean hasRole(String role) {
            return roles.contains(role);
        }
    }

    Call(Gate gate, String method, String target) {
        this.gate = gate;
        this.method = method;
        this.target = target.split("\\?", 2);
    }

    Call with(String header, String value) {
        headers.put(header, value);
        return this;
    }

    Call sending(String content) {
        return sending(content.getBytes(UTF_8));
    }

    Call sending(byte[] content) {
        return streaming(new ByteArrayInputStream(content)).with("Content-Length", Integer.toString(content.length));
    }

    /** A body of no declared length. */
    Call streaming(InputStream content) {
        entity = content;
        return this;
    }

    /** The application writes this body. */
    Call writing(String contentType, String content) {
        wire.contentType = contentType;
        text = content;
        return this;
    }

    /** The application writes and flushes so many bytes at a time. */
    Call inPiecesOf(int bytes) {
        piece = bytes;
        return this;
    }

    Call from(String address) {
        peer = address;
        return this;
    }

    Call answered(int applicationStatus) {
        status = applicationStatus;
        return this;
    }

    Call handledBy(Consumer<Admission> application) {
        handler = application;
        return this;
    }

    /** The container has authenticated the user, before any filter. */
    Call loggedInAs(String user) {
        containerUser = user;
        return this;
    }

    /** The filter is told that a framework's own stage is to come. */
    Call announced() {
        announced = true;
        return this;
    }

    /** A framework authenticates the user, and applies these limits. */
    Call as(String user, String... limits) {
        resourceCaller = new User(user, user == null ? Set.of() : Set.of(user + "-role"));
        annotations = List.of(limits);
        return this;
    }

    /** The server calls Cupo ahead of its own authentication, which finds this user or, for null, answers 401. */
    Call throughLogin(String user) {
        ahead = true;
        loginUser = user;
        return this;
    }

    Call send() {
        Passage passage = gate.open(this);
        try {
            approach(passage)
                    .or(() -> passage.enter(this, limit -> true, Duty.ALL))
                    .or(() -> resourceCaller == null
                            ? passage.conclude()
                            : passage.identify(resourceCaller, annotations, null))
                    .or(() -> handle(passage.admission()))
                    .ifPresent(this::answer);
            passage.foresee(status);
            outlet.end(Outlet.Ending.COMPLETE);
            body = wire.sent.toString(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            passage.settle(status);
        }
        return this;
    }

    private Optional<Reply> approach(Passage passage) {
        if (!ahead) {
            return Optional.empty();
        }
        Optional<Reply> refusal = passage.approach(this, limit -> true);
        containerUser = loginUser;
        Reply unauthorized = new Reply(401, Map.of(), new byte[0]);
        return refusal.isEmpty() && loginUser == null ? Optional.of(unauthorized) : refusal;
    }

    private Optional<Reply> handle(Admission admission) {
        try {
            received = entity.readAllBytes();
            handler.accept(admission);
            byte[] bytes = text.getBytes(UTF_8);
            for (long at = 0; at < bytes.length; at += piece) {
                outlet.write(bytes, (int) at, (int) Math.min(piece, bytes.length - at));
                if (piece < bytes.length) {
                    outlet.flush();
                }
            }
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (RefusedException refused) {
            return Optional.of(refused.reply());
        }
    }

    private void answer(Reply reply) {
        status = reply.status();
        wire.discard();
        wire.sent.writeBytes(reply.body());
        reply.headers().forEach((name, lines) -> response.put(name, String.join(", ", lines)));
    }

    /** Limit, Remaining and Reset, with a dash for one that is absent. */
    String rateHeaders(String prefix) {
        return String.join(
                " ",
                Stream.of("Limit", "Remaining", "Reset")
                        .map(name -> response.getOrDefault(prefix + name, "-"))
                        .toList());
    }

    /** The status, and the code of a refusal in the default style or else the idempotency status. */
    String outcome() {
        Matcher code = Pattern.compile("\"code\":\"(\\w+)").matcher(body);
        return (status + " " + (code.find() ? code.group(1) : response.getOrDefault("Idempotency-Status", ""))).strip();
    }

    private final class Wire implements Outlet {
        final ByteArrayOutputStream sent = new ByteArrayOutputStream();
        String contentType = "text/plain";
        private boolean committed;
        private boolean replaced;

        @Override
        public Head head() {
            return new Head(status, Map.of("Content-Type", List.of(contentType), "ETag", List.of("\"1\"")), null);
        }

        @Override
        public String contentType() {
            return contentType;
        }

        @Override
        public boolean isCommitted() {
            return committed;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            sent.write(bytes, offset, replaced ? 0 : length);
        }

        @Override
        public void flush() {
            committed = true;
        }

        @Override
        public void discard() {
            sent.reset();
        }

        @Override
        public void replace(Reply reply) {
            replaced = true;
            answer(reply);
        }

        @Override
        public void end(Ending ending) {}
    }

    @Override
    public void tap(UnaryOperator<Outlet> before) {
        outlet = before.apply(outlet);
    }

    @Override
    public Entity entity() {
        return this;
    }

    @Override
    public InputStream open() {
        return entity;
    }

    @Override
    public void restore(byte[] bytes) {
        entity = new ByteArrayInputStream(bytes);
    }

    @Override
    public String rawPath() {
        return target[0];
    }

    @Override
    public String method() {
        return method;
    }

    @Override
    public RequestPath path() {
        return RequestPath.ofRaw(target[0]);
    }

    @Override
    public String peer() {
        return peer;
    }

    @Override
    public String header(String name) {
        return headers.get(name);
    }

    @Override
    public List<String> headerLines(String name) {
        return Stream.ofNullable(headers.get(name)).toList();
    }

    @Override
    public String queryString() {
        return target.length == 2 ? target[1] : null;
    }

    @Override
    public String cookie(String name) {
        return null;
    }

    @Override
    public String attribute(String name) {
        return null;
    }

    @Override
    public List<String> parameter(String name) {
        return List.of();
    }

    @Override
    public String principal() {
        return containerUser;
    }

    @Override
    public boolean hasRole(String role) {
        return false;
    }

    @Override
    public boolean identifiesLater() {
        return announced;
    }

    @Override
    public Collection<String> responseHeader(String name) {
        return Stream.ofNullable(response.get(name)).toList();
    }

    @Override
    public void setHeader(String name, String value) {
        response.put(name, value);
    }

    @Override
    public void removeHeaders(Collection<String> names) {
        names.forEach(response::remove);
    }
}
