/** The limits as callers may see them. Not for applications. */
@NullMarked
package dev.cupo.admin.publish;

import org.jspecify.annotations.NullMarked;
