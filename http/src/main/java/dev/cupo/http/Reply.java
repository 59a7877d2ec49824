package dev.cupo.http;

import java.util.List;
import java.util.Map;

/** A response that Cupo gives in the application's place. The rate headers are already on the {@link Exchange}. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
public record Reply(int status, Map<String, List<String>> headers, byte[] body) {}
