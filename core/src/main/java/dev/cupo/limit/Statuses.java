package dev.cupo.limit;

/** A set of HTTP statuses, such as {@code 2xx}, {@code 401, 403} or {@code !404, !422}. */
@FunctionalInterface
public interface Statuses {
    boolean contains(int status);
}
