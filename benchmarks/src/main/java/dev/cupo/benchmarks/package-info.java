/** Cupo measured beside its peers, through the interfaces that users call. */
@NullMarked
package dev.cupo.benchmarks;

import org.jspecify.annotations.NullMarked;
