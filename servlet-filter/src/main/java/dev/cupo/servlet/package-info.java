/** Cupo in a servlet container. The jar registers itself; applications use {@link dev.cupo.servlet.ServletCupo}. */
@NullMarked
package dev.cupo.servlet;

import org.jspecify.annotations.NullMarked;
