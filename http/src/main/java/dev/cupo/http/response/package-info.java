/** The way out for a response whose body Cupo must see. For adapters. */
@NullMarked
package dev.cupo.http.response;

import org.jspecify.annotations.NullMarked;
