/** The limits in an application's OpenAPI document. */
@NullMarked
package dev.cupo.openapi;

import org.jspecify.annotations.NullMarked;
