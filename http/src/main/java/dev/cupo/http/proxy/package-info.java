/** The client's address, as far as trusted proxies vouch for it. */
@NullMarked
package dev.cupo.http.proxy;

import org.jspecify.annotations.NullMarked;
