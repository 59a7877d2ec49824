package dev.cupo.jakartaee;

import jakarta.enterprise.util.Nonbinding;
import jakarta.inject.Qualifier;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names the limits of an injected {@link dev.cupo.Limiter}. An unknown name fails the deployment.
 *
 * <pre>{@code
 * @Inject @Limits({"key-minute", "key-month"}) Limiter limiter;
 * }</pre>
 */
@Qualifier
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.PARAMETER, ElementType.METHOD})
public @interface Limits {
    @Nonbinding
    String[] value();
}
