/** The Java API. Start at {@link dev.cupo.Cupo}. */
@NullMarked
package dev.cupo;

import org.jspecify.annotations.NullMarked;
