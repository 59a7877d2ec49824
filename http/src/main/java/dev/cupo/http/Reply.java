package dev.cupo.http;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A response that Cupo gives in the application's place. The rate headers are already on the {@link Exchange}.
 *
 * @param errorPage for the replay of an error or a redirect whose body the container wrote: the message to give it, maybe empty
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
public record Reply(
        int status,
        Map<String, List<String>> headers,
        byte[] body,
        @Nullable String errorPage) {

    public Reply(int status, Map<String, List<String>> headers, byte[] body) {
        this(status, headers, body, null);
    }
}
