/** Runs a packaged WAR on embedded Tomcat, on loopback. */
@NullMarked
package dev.cupo.examples.launcher;

import org.jspecify.annotations.NullMarked;
