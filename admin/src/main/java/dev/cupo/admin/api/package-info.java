/** The administrator's JSON API. Not for applications. */
@NullMarked
package dev.cupo.admin.api;

import org.jspecify.annotations.NullMarked;
