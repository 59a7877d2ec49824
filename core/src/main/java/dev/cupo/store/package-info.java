/** The seam between the evaluator and the places where counters live. For authors of stores. */
@NullMarked
package dev.cupo.store;

import org.jspecify.annotations.NullMarked;
