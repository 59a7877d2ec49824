package dev.cupo.client;

import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.client.ClientRequestFilter;
import jakarta.ws.rs.client.ClientResponseContext;
import jakarta.ws.rs.client.ClientResponseFilter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.SequenceInputStream;

/** Shows each attempt of a {@link CupoJaxRsClient} to its {@link Call}. */
final class CallFilter implements ClientRequestFilter, ClientResponseFilter {
    static final String CALL = Call.class.getName();

    @Override
    public void filter(ClientRequestContext request) {
        if (!(request.getProperty(CALL) instanceof Call call)) {
            return;
        }
        boolean resendable = !(request.getEntity() instanceof InputStream || request.getEntity() instanceof Reader);
        try {
            String key = call.sending(request.getMethod(), request.getUri(), request::getHeaderString, resendable);
            if (key != null) {
                request.getHeaders().putSingle(Call.IDEMPOTENCY_KEY, key);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ProcessingException(e);
        }
    }

    @Override
    public void filter(ClientRequestContext request, ClientResponseContext response) throws IOException {
        if (request.getProperty(CALL) instanceof Call call) {
            byte[] start = Answer.isError(response.getStatus()) && response.hasEntity() ? peek(response) : new byte[0];
            call.accepts(response.getStatus(), response::getHeaderString, start);
        }
    }

    private static byte[] peek(ClientResponseContext response) throws IOException {
        InputStream body = response.getEntityStream();
        byte[] start = body.readNBytes(ErrorCodes.MAX_BYTES);
        response.setEntityStream(new SequenceInputStream(new ByteArrayInputStream(start), body));
        return start;
    }
}
