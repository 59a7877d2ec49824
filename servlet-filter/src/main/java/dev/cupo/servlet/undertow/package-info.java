/** What only WildFly's web server loads. Nothing else may refer to it. */
@NullMarked
package dev.cupo.servlet.undertow;

import org.jspecify.annotations.NullMarked;
