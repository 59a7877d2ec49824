package dev.cupo.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.http.route.RequestPath;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One request to a {@link Site}, and then its response. */
final class Call implements Exchange {
    final Map<String, String> response = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    int status = 200;
    String body = "";

    private final Gate gate;
    private final String method;
    private final String[] target;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private String peer = "192.0.2.1";
    private Consumer<Admission> handler = admission -> {};
    private Identity resourceCaller;
    private List<String> annotations = List.of();
    private boolean announced;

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

    Call send() {
        Passage passage = gate.open(this);
        try {
            passage.enter(this, limit -> true)
                    .or(() ->
                            resourceCaller == null ? passage.conclude() : passage.identify(resourceCaller, annotations))
                    .or(() -> handle(passage))
                    .ifPresent(this::answer);
            passage.foresee(status);
        } finally {
            passage.settle(status);
        }
        return this;
    }

    private Optional<Reply> handle(Admission admission) {
        try {
            handler.accept(admission);
            return Optional.empty();
        } catch (RefusedException refused) {
            return Optional.of(refused.reply());
        }
    }

    private void answer(Reply reply) {
        status = reply.status();
        body = new String(reply.body(), UTF_8);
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
    public String formField(String name) {
        return null;
    }

    @Override
    public String principal() {
        return null;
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
