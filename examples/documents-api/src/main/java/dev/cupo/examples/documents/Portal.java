package dev.cupo.examples.documents;

import dev.cupo.examples.documents.Document.View;
import dev.cupo.http.Admission;
import jakarta.servlet.ServletContext;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The routes behind the portal's buttons. */
@Path("portal/companies/{company_id}")
@Produces(MediaType.APPLICATION_JSON)
public class Portal {
    private final Admission admission;

    public Portal(@Context Admission admission) {
        this.admission = admission;
    }

    @POST
    @Path("batches")
    public Response submit(List<Draft> drafts, @Context ServletContext context) {
        if (drafts == null || drafts.isEmpty() || drafts.contains(null)) {
            throw new ApiError(422, "invalid_batch", "A batch is an array of one or more documents.");
        }
        return queued(new Issuer(admission, context).issueAll(drafts));
    }

    @POST
    @Path("documents/{document_id}/deliver")
    public View deliver(
            @PathParam("document_id") String id,
            @QueryParam("to") @Nullable String to,
            @QueryParam("confirmed") boolean confirmed) {
        Document document = Directory.DEMO.named(admission.facts()).document(id);
        String buyers = document.buyersAddress();
        if (to != null && !to.equals(buyers) && !confirmed) {
            throw new ApiError(409, "confirmation_required", "That is not the buyer's address.");
        }
        return document.mail(to != null ? to : buyers);
    }

    static Response queued(List<Document> documents) {
        List<String> ids = documents.stream().map(document -> document.id).toList();
        return Response.accepted(Map.of("ids", ids)).build();
    }
}
