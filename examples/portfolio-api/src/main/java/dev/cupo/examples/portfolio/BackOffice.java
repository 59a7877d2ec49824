package dev.cupo.examples.portfolio;

import dev.cupo.AuditEntry;
import dev.cupo.Cupo;
import dev.cupo.QuotaOverride;
import dev.cupo.Statistics;
import dev.cupo.servlet.ServletCupo;
import jakarta.servlet.ServletContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.util.List;

/** What the operator's staff do: sign customers up, change plans, move NIFs, raise limits. */
@Path("backoffice")
@Produces(MediaType.APPLICATION_JSON)
public class BackOffice {
    static final String TOKEN = "operator_demo";

    private final Directory directory = Directory.DEMO;
    private final Cupo cupo;

    public record Raise(String limit, long quota, String why) {}

    public BackOffice(@Context ServletContext context) {
        cupo = ServletCupo.of(context);
    }

    @PUT
    @Path("accounts/{id}")
    public void saveAccount(@PathParam("id") String id, Account account) {
        directory.save(id, ApiError.require(account, "el cuerpo"));
    }

    @PUT
    @Path("companies/{nif}")
    public void saveCompany(@PathParam("nif") String nif, Company company) {
        directory.save(nif, ApiError.require(company, "el cuerpo"));
    }

    /** Issues a key whatever the caps, as a migration would. */
    @POST
    @Path("companies/{nif}/api-keys")
    public ApiKey issueKey(@PathParam("nif") String nif) {
        return directory.issue(nif, null);
    }

    @POST
    @Path("companies/{nif}/raises")
    public void raise(@PathParam("nif") String nif, Raise raise) {
        try {
            cupo.setOverride(new QuotaOverride(
                    ApiError.require(ApiError.require(raise, "el cuerpo").limit(), "limit"),
                    "company",
                    nif,
                    raise.quota(),
                    "operator",
                    ApiError.require(raise.why(), "why"),
                    null));
        } catch (IllegalArgumentException e) {
            throw new ApiError(422, "invalid_raise", String.valueOf(e.getMessage()));
        }
    }

    @GET
    @Path("audit")
    public List<AuditEntry> audit() {
        return cupo.auditTrail();
    }

    /** Among other figures, how many requests a limit in shadow would have refused. */
    @GET
    @Path("limits/{name}")
    public Statistics statistics(@PathParam("name") String name) {
        return cupo.statistics(ApiError.found(cupo.policy().limits().get(name)).name());
    }
}
