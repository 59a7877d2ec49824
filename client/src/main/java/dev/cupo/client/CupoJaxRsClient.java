package dev.cupo.client;

import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.client.Invocation;
import jakarta.ws.rs.client.WebTarget;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.util.function.Function;

/**
 * Sends requests through a JAX-RS client, pacing and repeating them as a {@link ClientPolicy} says.
 *
 * <p>A filter cannot send a request again, so this class invokes it, and each attempt passes through all of the
 * application's own filters and providers.
 */
public final class CupoJaxRsClient {
    private final WebTarget root;
    private final ClientPolicy policy;

    /** Registers a filter on {@code root}, which leaves alone the requests that do not come from {@link #send}. */
    public CupoJaxRsClient(WebTarget root, ClientPolicy policy) {
        // Last for the request, to see its credentials; first for the response.
        this.root = root.getConfiguration().isRegistered(CallFilter.class)
                ? root
                : root.register(new CallFilter(), Integer.MAX_VALUE);
        this.policy = policy;
    }

    /**
     * Sends a request until it has a final response, which the caller must close. A request whose entity is an
     * {@code InputStream} or a {@code Reader} is sent once.
     *
     * @param request builds the request from the root target, once for each attempt
     * @throws ProcessingException if the last attempt got no response, or the thread was interrupted
     */
    public Outcome<Response> send(Function<WebTarget, Invocation> request) {
        Call call = policy.newCall();
        try {
            return call.run(() -> attempt(call, request.apply(root)));
        } catch (IOException e) {
            throw new ProcessingException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ProcessingException(e);
        }
    }

    private static Response attempt(Call call, Invocation invocation) throws IOException {
        try {
            Response response = invocation.property(CallFilter.CALL, call).invoke();
            if (!call.hasAccepted()) {
                response.close();
            }
            return response;
        } catch (ProcessingException e) {
            if (e.getCause() instanceof IOException cause) {
                throw cause;
            }
            throw e;
        }
    }
}
