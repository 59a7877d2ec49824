/** An API that sells company records for credits. Its policy is {@code WEB-INF/cupo.properties}. */
@NullMarked
package dev.cupo.examples.registry;

import org.jspecify.annotations.NullMarked;
