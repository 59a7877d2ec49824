/** Counters in Redis or Valkey, shared by all servers: on one primary, behind Sentinel, or in a Cluster. */
@NullMarked
package dev.cupo.redis;

import org.jspecify.annotations.NullMarked;
