package dev.cupo.jakartaee;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes an argument of a limited bean method a fact, which beats the request's own. Its value is the argument's
 * {@code toString}; null is absent.
 *
 * <pre>{@code
 * @RateLimited(rate = "100/hour", key = "company")
 * public void send(@Fact("company") String company, Mail mail) { ... }
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface Fact {
    /** The name of the fact. An undeclared one fails the deployment. */
    String value();
}
