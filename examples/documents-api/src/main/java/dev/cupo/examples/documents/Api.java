package dev.cupo.examples.documents;

import dev.cupo.examples.documents.Document.Status;
import dev.cupo.examples.documents.Document.View;
import dev.cupo.http.Admission;
import jakarta.servlet.ServletContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** A company's REST routes. */
@Path("v1/companies/{company_id}")
@Produces(MediaType.APPLICATION_JSON)
public class Api {
    private final Admission admission;
    private final ServletContext context;

    public Api(@Context Admission admission, @Context ServletContext context) {
        this.admission = admission;
        this.context = context;
    }

    @GET
    public Tenant.Summary summary() {
        return tenant().summary();
    }

    @GET
    @Path("acquirers/{tax_id}")
    public Acquirer acquirer(@PathParam("tax_id") String taxId) {
        return ApiError.found(Acquirer.withTaxId(taxId));
    }

    @POST
    @Path("documents")
    public Response issue(Draft draft) {
        return answer(201, issuer().issue(ApiError.require(draft, "the body")));
    }

    @POST
    @Path("certification-set")
    public Response certify() {
        return Portal.queued(issuer().certify());
    }

    @GET
    @Path("documents/{document_id}")
    public View read(@PathParam("document_id") String id) {
        return tenant().document(id).view();
    }

    @POST
    @Path("documents/{document_id}/resubmit")
    public Response resubmit(@PathParam("document_id") String id, Draft draft) {
        return answer(
                200, issuer().reopen(tenant().document(id), Status.REJECTED, ApiError.require(draft, "the body")));
    }

    @POST
    @Path("documents/{document_id}/retry")
    public Response retry(@PathParam("document_id") String id) {
        Document document = tenant().document(id);
        return answer(200, issuer().reopen(document, Status.FAILED, document.draft()));
    }

    @POST
    @Path("documents/{document_id}/deliver")
    public View deliver(@PathParam("document_id") String id, @QueryParam("to") @Nullable String to) {
        Document document = tenant().document(id);
        return document.mail(to != null ? to : document.buyersAddress());
    }

    private Response answer(int statusIfFinished, View document) {
        return Response.status(document.pending() ? 202 : statusIfFinished)
                .location(URI.create("v1/companies/" + tenant().company + "/documents/" + document.id()))
                .entity(document)
                .build();
    }

    private Tenant tenant() {
        return Directory.DEMO.named(admission.facts());
    }

    private Issuer issuer() {
        return new Issuer(admission, context);
    }
}
