/** Limits on the size of bodies, JSON arrays and query values. */
@NullMarked
package dev.cupo.http.size;

import org.jspecify.annotations.NullMarked;
