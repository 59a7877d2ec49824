/** The application that is measured with Cupo and without. It does next to nothing, so that Cupo's share is at its largest. */
@NullMarked
package dev.cupo.benchmarks.app;

import org.jspecify.annotations.NullMarked;
