/** The bodies of refusals, in several styles and languages. Start at {@link dev.cupo.errors.ErrorBodies}. */
@NullMarked
package dev.cupo.errors;

import org.jspecify.annotations.NullMarked;
