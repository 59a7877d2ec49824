/** An API that emits tax documents. Its limits are in {@code web.xml} and in two annotations. */
@NullMarked
package dev.cupo.examples.emissions;

import org.jspecify.annotations.NullMarked;
