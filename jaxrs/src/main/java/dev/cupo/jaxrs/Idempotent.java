package dev.cupo.jaxrs;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs a resource method once for each {@code Idempotency-Key}, and replays its response to repeats, after the
 * application's own request filters. On a class or an interface it serves each method that has none of its own.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Idempotent {
    /** The rule that {@code cupo.idempotency.<name>} declares. An unknown name fails the deployment. */
    String value();
}
