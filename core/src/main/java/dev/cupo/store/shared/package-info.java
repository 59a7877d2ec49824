/** What every provider's store needs, written once, as layers around it. */
@NullMarked
package dev.cupo.store.shared;

import org.jspecify.annotations.NullMarked;
