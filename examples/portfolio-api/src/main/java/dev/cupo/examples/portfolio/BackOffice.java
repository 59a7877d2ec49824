package dev.cupo.examples.portfolio;

import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;

/** What the operator's staff do: sign customers up, change plans, move NIFs. */
@Path("backoffice")
@Produces(MediaType.APPLICATION_JSON)
public class BackOffice {
    static final String TOKEN = "operator_demo_token";

    private final Directory directory = Directory.DEMO;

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
}
