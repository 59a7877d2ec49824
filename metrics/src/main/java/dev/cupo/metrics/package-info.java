/** Cupo's counts in JMX, and the seam for other monitoring systems. */
@NullMarked
package dev.cupo.metrics;

import org.jspecify.annotations.NullMarked;
