/** The seam between the evaluator and the places where counters live. */
@NullMarked
package dev.cupo.store.spi;

import org.jspecify.annotations.NullMarked;
