/** Limits ahead of Jetty's authentication. */
@NullMarked
package dev.cupo.jetty;

import org.jspecify.annotations.NullMarked;
