package dev.cupo.jaxrs;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lifts the outer {@link RateLimited} annotations from a method: those of what it overrides, its class, the locators
 * that lead to it, and the {@code Application}. Its own still apply, and so do limits with {@code paths}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface NotRateLimited {}
