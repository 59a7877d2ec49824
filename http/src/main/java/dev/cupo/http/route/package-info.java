/** Path patterns, and the router that finds those a request matches. */
@NullMarked
package dev.cupo.http.route;

import org.jspecify.annotations.NullMarked;
