/** Runs a request once for each {@code Idempotency-Key}, and replays its response. */
@NullMarked
package dev.cupo.http.idempotency;

import org.jspecify.annotations.NullMarked;
