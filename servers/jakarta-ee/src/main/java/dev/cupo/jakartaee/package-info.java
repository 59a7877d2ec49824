/** Cupo on a Jakarta EE server: what beans inject, observe and annotate. */
@NullMarked
package dev.cupo.jakartaee;

import org.jspecify.annotations.NullMarked;
