/** An invoicing API for accounts with many tax ids (NIF). Its limits are all in {@code WEB-INF/cupo.properties}. */
@NullMarked
package dev.cupo.examples.portfolio;

import org.jspecify.annotations.NullMarked;
