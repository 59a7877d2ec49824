/** The store {@code jcache}: counters in Ehcache, or in the caches of any other JSR-107 provider. */
@NullMarked
package dev.cupo.jcache;

import org.jspecify.annotations.NullMarked;
