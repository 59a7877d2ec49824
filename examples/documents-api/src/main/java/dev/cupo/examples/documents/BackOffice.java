package dev.cupo.examples.documents;

import jakarta.servlet.ServletContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.util.List;

/** What the operator's staff do. Their overrides go through {@code /cupo/admin}. */
@Path("backoffice")
@Produces(MediaType.APPLICATION_JSON)
public class BackOffice {
    static final String TOKEN = "operator_demo";

    /** A company, with the number of live documents that it can pay for. */
    public record Company(long credit) {}

    @PUT
    @Path("companies/{id: [a-z0-9-]+}")
    public void saveCompany(@PathParam("id") String id, Company company) {
        Directory.DEMO.save(id, ApiError.require(company, "the body").credit());
    }

    @PUT
    @Path("authority")
    public void simulate(Dispatcher.Authority authority, @Context ServletContext context) {
        Dispatcher.of(context).set(ApiError.require(authority, "the body"));
    }

    @GET
    @Path("alerts")
    public List<Alerts.Alert> alerts() {
        return Alerts.raised();
    }
}
