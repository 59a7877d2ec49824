package dev.cupo.examples.emissions;

import dev.cupo.http.Admission;
import dev.cupo.jaxrs.RateLimited;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** Emits, lists and resends the documents of the token's company. */
@Path("/")
@Consumes(MediaType.APPLICATION_JSON)
@Produces(MediaType.APPLICATION_JSON)
public class Documents {
    private final Archive archive;

    public Documents(@Context Admission admission) {
        archive = Archive.of(Objects.requireNonNull(admission.facts().get("company")));
    }

    @POST
    @Path("facturas")
    public Response invoice(JsonNode draft) {
        return emit(Document.of("factura", draft, "items"));
    }

    @POST
    @Path("notas-credito")
    public Response creditNote(JsonNode draft) {
        return emit(Document.of("nota-credito", draft, "items"));
    }

    @POST
    @Path("retenciones")
    public Response withholding(JsonNode draft) {
        return emit(Document.of("retencion", draft, "lineas"));
    }

    private Response emit(Document document) {
        archive.add(document);
        return Response.status(201).entity(document).build();
    }

    @POST
    @Path("comprobantes/{id}/reprocesar")
    public Document reprocess(@PathParam("id") UUID id) {
        return archive.update(id, Document::reprocessed);
    }

    @POST
    @Path("comprobantes/{id}/correo")
    @RateLimited(
            name = "mail",
            rate = "10/minute",
            window = "anchored",
            key = "token",
            message = "Este token agotó sus {quota} correos {period}. Reintenta en {wait}.")
    public Document mail(@PathParam("id") UUID id) {
        return archive.update(id, Document::mailed);
    }

    @GET
    @Path("comprobantes")
    public List<Document> list(
            @QueryParam("pagina") @DefaultValue("1") int page, @QueryParam("porPagina") @DefaultValue("20") int size) {
        if (page < 1 || size < 1) {
            throw ApiError.invalid(page < 1 ? "pagina" : "porPagina", "El mínimo es 1.");
        }
        return archive.page((page - 1L) * size, size);
    }
}
