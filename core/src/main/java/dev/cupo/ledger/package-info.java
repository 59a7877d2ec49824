/** The arithmetic that every store shares: ledgers of units that come back. Not for applications. */
@NullMarked
package dev.cupo.ledger;

import org.jspecify.annotations.NullMarked;
