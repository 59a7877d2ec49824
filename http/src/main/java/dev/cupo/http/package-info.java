/** Limits applied to HTTP requests, with no container API. Applications use {@link dev.cupo.http.Admission}. */
@NullMarked
package dev.cupo.http;

import org.jspecify.annotations.NullMarked;
