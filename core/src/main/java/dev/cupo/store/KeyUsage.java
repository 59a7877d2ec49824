package dev.cupo.store;

import java.time.Duration;

/**
 * What one key holds under a limit.
 *
 * @param key the key as it is stored, which is an HMAC if it may hold what a client sent
 * @param ban what is left of the key's ban, or zero
 */
public record KeyUsage(String key, long used, Duration ban) {}
