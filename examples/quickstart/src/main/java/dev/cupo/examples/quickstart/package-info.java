/** The smallest application with Cupo: one limit in web.xml, and one annotation. */
@NullMarked
package dev.cupo.examples.quickstart;

import org.jspecify.annotations.NullMarked;
