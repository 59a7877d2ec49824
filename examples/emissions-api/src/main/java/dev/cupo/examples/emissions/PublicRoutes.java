package dev.cupo.examples.emissions;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import java.io.InputStream;
import java.util.List;
import java.util.Map;

/** What anybody may read, with no token. */
@Path("/")
@Produces(MediaType.APPLICATION_JSON)
public class PublicRoutes {
    private static final Map<String, List<String>> CATALOGUES = Map.of(
            "tipos", List.of("factura", "nota-credito", "retencion"),
            "formas-pago", List.of("efectivo", "tarjeta", "transferencia"));

    static boolean includes(UriInfo uri) {
        String first = uri.getPathSegments().get(0).getPath();
        return first.equals("catalogos") || first.equals("openapi.json");
    }

    @GET
    @Path("catalogos/{name}")
    public List<String> catalogue(@PathParam("name") String name) {
        List<String> catalogue = CATALOGUES.get(name);
        if (catalogue == null) {
            throw ApiError.notFound();
        }
        return catalogue;
    }

    @GET
    @Path("openapi.json")
    public InputStream specification() {
        return PublicRoutes.class.getResourceAsStream("/openapi.json");
    }
}
