/** Limits ahead of Tomcat's authentication. */
@NullMarked
package dev.cupo.tomcat;

import org.jspecify.annotations.NullMarked;
