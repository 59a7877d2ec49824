package dev.cupo.jaxrs;

import dev.cupo.http.RefusedException;
import dev.cupo.http.Reply;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;

/** Sends the refusal of {@link dev.cupo.http.Admission#require}. Public for the runtime, which creates it. */
public final class RefusalMapper implements ExceptionMapper<RefusedException> {

    @Override
    public Response toResponse(RefusedException refusal) {
        return response(refusal.reply());
    }

    static Response response(Reply reply) {
        Response.ResponseBuilder response =
                Response.status(reply.status()).entity(reply.body().length == 0 ? null : reply.body());
        reply.headers().forEach((name, lines) -> lines.forEach(line -> response.header(name, line)));
        return response.build();
    }
}
