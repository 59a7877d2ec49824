package dev.cupo.jakartaee;

import jakarta.enterprise.util.AnnotationLiteral;
import jakarta.interceptor.InterceptorBinding;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Binds the interceptor. {@code @RateLimited} cannot: it is repeatable, comes from interfaces too, and must work without
 * CDI. Public for the container.
 */
@InterceptorBinding
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Limited {

    /** The annotation as a value. */
    final class Literal extends AnnotationLiteral<Limited> implements Limited {
        static final Literal INSTANCE = new Literal();
    }
}
