/** Limits by annotation for Jakarta REST. The jar registers itself; applications use {@link dev.cupo.jaxrs.RateLimited}. */
@NullMarked
package dev.cupo.jaxrs;

import org.jspecify.annotations.NullMarked;
