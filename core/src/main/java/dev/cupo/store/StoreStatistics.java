package dev.cupo.store;

import java.time.Duration;

/**
 * What this server has asked of one remote store since it started.
 *
 * @param calls the steps, batches of steps, amendments and record operations that were sent
 * @param failures those of the calls that failed
 * @param totalTime the time spent in all the calls
 * @param longestTime the time spent in the slowest
 * @param outages how often the store has stopped answering
 */
public record StoreStatistics(long calls, long failures, Duration totalTime, Duration longestTime, long outages) {}
