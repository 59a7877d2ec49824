/** The store that lives in the application's own process. */
@NullMarked
package dev.cupo.store.embedded;

import org.jspecify.annotations.NullMarked;
