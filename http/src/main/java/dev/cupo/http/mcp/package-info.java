/** Tool calls of the Model Context Protocol, and their results. */
@NullMarked
package dev.cupo.http.mcp;

import org.jspecify.annotations.NullMarked;
