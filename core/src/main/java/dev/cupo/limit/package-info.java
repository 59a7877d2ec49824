/** Limits as a policy declares them. */
@NullMarked
package dev.cupo.limit;

import org.jspecify.annotations.NullMarked;
