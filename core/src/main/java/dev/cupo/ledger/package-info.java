/** The arithmetic that every store shares: ledgers of units that come back. */
@NullMarked
package dev.cupo.ledger;

import org.jspecify.annotations.NullMarked;
