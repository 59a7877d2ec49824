/** Reads a request's body ahead of the application, within bounds, as bytes, a form or JSON. For adapters. */
@NullMarked
package dev.cupo.http.body;

import org.jspecify.annotations.NullMarked;
