/** The console: one page, which reads and changes everything through the API. Not for applications. */
@NullMarked
package dev.cupo.admin.console;

import org.jspecify.annotations.NullMarked;
