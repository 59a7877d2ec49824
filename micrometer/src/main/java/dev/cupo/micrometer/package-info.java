/** Cupo's counts as Micrometer meters. */
@NullMarked
package dev.cupo.micrometer;

import org.jspecify.annotations.NullMarked;
