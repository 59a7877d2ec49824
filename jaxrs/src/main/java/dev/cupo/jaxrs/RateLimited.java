package dev.cupo.jaxrs;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Limits a resource method, a sub-resource locator, or all of a class, an interface or the {@code Application}. The
 * annotations that a request meets, inherited ones included, add up and are decided together, after the application's
 * own request filters. With {@code cupo-jakarta-ee} it limits the methods of any CDI bean too.
 *
 * <pre>{@code
 * @RateLimited(rate = "20/minute", key = "principal")   // a limit declared in place
 * @RateLimited({"exports", "company-exports"})          // limits declared in web.xml
 * }</pre>
 *
 * <p>Each element but {@link #value} and {@link #name} is the property of the same name, with the same default, and
 * {@code web.xml} can override it.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
@Repeatable(RateLimited.List.class)
public @interface RateLimited {
    /** The default of the numeric elements: the property is not set. */
    int UNSET = Integer.MIN_VALUE;

    /** Limits that are declared elsewhere. An unknown name fails the deployment. */
    String[] value() default {};

    /** The name of the limit declared here. The default is {@code Orders-create} on a method, {@code Orders} on a class. */
    String name() default "";

    String like() default "";

    /** Such as {@code 100/minute} or {@code 20/5m}. */
    String rate() default "";

    String window() default "";

    long burst() default UNSET;

    String zone() default "";

    long concurrent() default UNSET;

    long capacity() default UNSET;

    /** Facts, such as {@code principal} or {@code path:id}. The default is the client's address. */
    String[] key() default {};

    String ifMissing() default "";

    String cost() default "";

    String count() default "";

    String charge() default "";

    String mode() default "";

    String ban() default "";

    int order() default UNSET;

    String advertise() default "";

    String retryAfter() default "";

    int status() default UNSET;

    String code() default "";

    String type() default "";

    String label() default "";

    String message() default "";

    /** Any other properties of the limit, such as {@code "quota.tier.pro = 300"}. */
    String[] properties() default {};

    /** Holds repeated annotations. */
    @Documented
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.METHOD, ElementType.TYPE})
    @interface List {
        RateLimited[] value();
    }
}
