package dev.cupo.suite.bodies.app;

import jakarta.ws.rs.ext.Provider;
import jakarta.ws.rs.ext.WriterInterceptor;
import jakarta.ws.rs.ext.WriterInterceptorContext;
import java.io.IOException;

/** Puts a mark before each text, which would show if a replay went through the application's encoders again. */
@Provider
public class Envelope implements WriterInterceptor {
    @Override
    public void aroundWriteTo(WriterInterceptorContext context) throws IOException {
        if (context.getMediaType() != null && context.getMediaType().getType().equals("text")) {
            context.getOutputStream().write('>');
        }
        context.proceed();
    }
}
