package dev.cupo;

/**
 * What one limit has decided on this server since it started.
 *
 * @param allowed requests that it passed and that were admitted
 * @param unchecked requests for which its store did not answer
 * @param nearLimit allowed requests that left less than a tenth of the quota
 * @param byAddress requests that lacked its key, and were counted by their address
 * @param evicted counters that were forgotten before their time, for want of memory
 */
public record Statistics(
        long allowed, long refused, long shadowRefused, long unchecked, long nearLimit, long byAddress, long evicted) {}
