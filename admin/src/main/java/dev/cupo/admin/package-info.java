/** Puts the console, its API and the published limits into a web application. */
@NullMarked
package dev.cupo.admin;

import org.jspecify.annotations.NullMarked;
