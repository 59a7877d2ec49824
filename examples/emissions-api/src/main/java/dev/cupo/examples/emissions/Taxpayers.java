package dev.cupo.examples.emissions;

import dev.cupo.jaxrs.RateLimited;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.Map;

/** Looks up a taxpayer by its number, the RUC. */
@Path("ruc/{ruc}")
@Produces(MediaType.APPLICATION_JSON)
public class Taxpayers {
    private static final Map<String, String> NAMES =
            Map.of("1790000001001", "Tienda de Ejemplo S.A.", "0990000002001", "Mayorista de Ejemplo S.A.");

    @GET
    @RateLimited(
            name = "ruc",
            rate = "20/minute",
            window = "anchored",
            key = "token",
            message = "Este token agotó sus {quota} consultas de RUC {period}. Reintenta en {wait}.")
    public Map<String, String> find(@PathParam("ruc") String ruc) {
        String name = NAMES.get(ruc);
        if (name == null) {
            throw ApiError.notFound();
        }
        return Map.of("ruc", ruc, "razonSocial", name);
    }
}
