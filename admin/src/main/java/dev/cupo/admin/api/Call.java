package dev.cupo.admin.api;

import dev.cupo.errors.JsonObject;
import dev.cupo.policy.Values;
import jakarta.servlet.http.HttpServletRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** One request to the API. What is wrong with it is an {@link IllegalArgumentException}. */
final class Call {
    private static final int USUAL_PAGE = 50;
    private static final int LARGEST_PAGE = 1000;

    private final HttpServletRequest request;
    private final Operator operator;
    private final String limit;

    Call(HttpServletRequest request, Operator operator, String limit) {
        this.request = request;
        this.operator = operator;
        this.limit = limit;
    }

    /** The limit that the path names. */
    String limit() {
        return limit;
    }

    Operator operator() {
        return operator;
    }

    /** Which of the servers behind a load balancer this is. */
    String server() {
        return request.getLocalAddr() + ":" + request.getLocalPort();
    }

    Optional<String> parameter(String name) {
        return Optional.ofNullable(request.getParameter(name)).filter(value -> !value.isEmpty());
    }

    Map<String, String> parameters() {
        Map<String, String> parameters = new HashMap<>();
        request.getParameterMap().forEach((name, values) -> parameters.put(name, values[0]));
        return parameters;
    }

    Form form(String... members) {
        return Form.read(request, List.of(members));
    }

    /** Who the audit trail names. A user who has signed in cannot give another's name. */
    String who(Form form) {
        return operator.name() != null ? operator.name() : form.required("who");
    }

    /** How many items there are up to the end of the page that is asked for. */
    long reach() {
        return number("page", 1, Integer.MAX_VALUE) * number("size", USUAL_PAGE, LARGEST_PAGE);
    }

    <T> JsonObject page(List<T> items, Function<T, JsonObject> json) {
        return page(items, items.size(), json);
    }

    /** The page that is asked for, of a list that may have been cut after it. */
    <T> JsonObject page(List<T> first, long total, Function<T, JsonObject> json) {
        long size = number("size", USUAL_PAGE, LARGEST_PAGE);
        return new JsonObject()
                .with(
                        "items",
                        first.stream()
                                .skip(reach() - size)
                                .limit(size)
                                .map(json)
                                .toList())
                .with("page", reach() / size)
                .with("size", size)
                .with("total", total);
    }

    private long number(String name, long usual, long largest) {
        return parameter(name)
                .map(text -> Form.parse(name, text, digits -> Values.number(digits, 1, largest)))
                .orElse(usual);
    }
}
