package dev.cupo.examples.registry;

import dev.cupo.http.Admission;
import dev.cupo.jaxrs.Idempotent;
import jakarta.servlet.ServletContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The data that the API sells. Each method pays last, so that an error costs nothing. */
@Path("/")
@Produces(MediaType.APPLICATION_JSON)
public class Lookups {
    private static final int PROFILE = 5;
    private static final int SEARCH = 1;
    private static final int DOCUMENT = 15;

    private final Account account;
    private final Register register;

    public record Paid(Object result, Map<String, Long> meta) {}

    public Lookups(@Context Admission admission, @Context ServletContext context) {
        account = Account.of(admission.facts());
        register = new Register(context);
    }

    @GET
    @Path("fetch-organization")
    @Idempotent("data")
    public Paid organization(@QueryParam("q") String number) throws InterruptedException {
        return sell(register.fetch(ApiError.require(number, "q"), wait -> ApiError.timeout()), PROFILE);
    }

    @GET
    @Path("fetch-person")
    @Idempotent("data")
    public Paid person(@QueryParam("q") String name) {
        ApiError.require(name, "q");
        List<Organization> directed = Register.entries()
                .filter(entry -> entry.director().equals(name))
                .toList();
        return sell(Map.of("name", name, "directs", ApiError.found(directed.isEmpty() ? null : directed)), PROFILE);
    }

    @GET
    @Path("search-organizations")
    @Idempotent("data")
    public Paid search(@QueryParam("q") String text) {
        ApiError.require(text, "q");
        return sell(
                Register.entries().filter(entry -> entry.name().contains(text)).toList(), SEARCH);
    }

    @GET
    @Path("fetch-document")
    @Idempotent("data")
    public Response document(@QueryParam("q") String number, @QueryParam("async") boolean async)
            throws InterruptedException {
        Organization organization = Register.entry(ApiError.require(number, "q"));
        if (!async) {
            return Response.ok(sell(
                            register.fetch(number, ApiError::gatewayTimeout).extract(), DOCUMENT))
                    .build();
        }
        UUID id = UUID.randomUUID();
        Paid ticket = sell(Map.of("job", "/v1/account/jobs/" + id), DOCUMENT);
        account.jobs.put(id, new Job(organization, register.order(organization)));
        return Response.accepted(ticket).build();
    }

    @GET
    @Path("account/jobs/{id}")
    public Response job(@PathParam("id") UUID id) {
        Job job = ApiError.found(account.jobs.get(id));
        return register.hasCome(job.ready())
                ? Response.ok(sell(job.organization().extract(), 0)).build()
                : Response.accepted(Map.of("ready_at", job.ready())).build();
    }

    /** A feed of news, which a repeat should read afresh. */
    @GET
    @Path("signals")
    public Paid signals() {
        return sell(
                Register.entries()
                        .map(entry -> entry.name() + " appointed " + entry.director())
                        .toList(),
                SEARCH);
    }

    private Paid sell(Object result, int cost) {
        return new Paid(result, account.pay(cost));
    }
}
