package dev.cupo.http.mcp;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@code tools/call} message.
 *
 * @param id the request's JSON-RPC id, a string or a number
 * @param arguments those that are strings, numbers or booleans, as text
 */
public record ToolCall(@Nullable Object id, String tool, Map<String, String> arguments) {}
