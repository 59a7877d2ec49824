package dev.cupo.examples.portfolio;

import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A company's invoices. Most of the limits apply here, and the code knows of none. */
@Path("v1/companies/{nif}")
@Consumes(MediaType.APPLICATION_JSON)
@Produces(MediaType.APPLICATION_JSON)
public class Invoices {
    private static final Map<String, Queue<Invoice>> BY_NIF = new ConcurrentHashMap<>();

    public record Invoice(String customer, BigDecimal total) {
        public Invoice {
            ApiError.require(customer, "customer");
            ApiError.require(total, "total");
        }
    }

    public record Export(int invoices, BigDecimal total) {}

    @GET
    @Path("invoices")
    public Queue<Invoice> list(@PathParam("nif") String nif) {
        return BY_NIF.computeIfAbsent(nif, absent -> new ConcurrentLinkedQueue<>());
    }

    @POST
    @Path("invoices")
    public Response issue(@PathParam("nif") String nif, Invoice invoice) {
        list(nif).add(ApiError.require(invoice, "el cuerpo"));
        return Response.status(201).entity(invoice).build();
    }

    @POST
    @Path("exports")
    public Export export(@PathParam("nif") String nif) {
        List<BigDecimal> totals = list(nif).stream().map(Invoice::total).toList();
        return new Export(totals.size(), totals.stream().reduce(BigDecimal.ZERO, BigDecimal::add));
    }
}
