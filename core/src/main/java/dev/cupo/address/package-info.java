/** IP addresses and ranges of them, read strictly from text and never looked up. */
@NullMarked
package dev.cupo.address;

import org.jspecify.annotations.NullMarked;
