/** A client that honours rate limits. Start at {@link dev.cupo.client.ClientPolicy}. */
@NullMarked
package dev.cupo.client;

import org.jspecify.annotations.NullMarked;
