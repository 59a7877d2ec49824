/** An electronic invoicing API with REST, MCP and portal routes. Its limits are in {@code WEB-INF/cupo.properties}. */
@NullMarked
package dev.cupo.examples.documents;

import org.jspecify.annotations.NullMarked;
