/** What an application learns of the places where counters live. */
@NullMarked
package dev.cupo.store;

import org.jspecify.annotations.NullMarked;
