package dev.cupo.openapi;

import dev.cupo.jaxrs.NotRateLimited;
import dev.cupo.jaxrs.RateLimited;
import io.swagger.v3.jaxrs2.integration.resources.OpenApiResource;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Application;
import java.util.Set;

/** An application that {@code web.xml} maps, so that Swagger's paths lack its {@code /api}. */
@RateLimited("everything")
public class Shop extends Application {
    static final Set<Class<?>> CLASSES = Set.of(Shop.class, Orders.class, Lines.class, Health.class, HealthCheck.class);

    @Override
    public Set<Class<?>> getClasses() {
        return Set.of(Orders.class, HealthCheck.class, OpenApiResource.class);
    }

    @Path("orders")
    public static class Orders {
        @GET
        @Operation(summary = "List", description = "All the orders.", operationId = "listOrders", tags = "orders")
        public String list() {
            return "orders";
        }

        @POST
        @RateLimited(name = "create", rate = "2/minute", code = "too_many_orders")
        public String create() {
            return "created";
        }

        @DELETE
        @Path("{id: \\d{1,9}}")
        @ApiResponse(responseCode = "429", description = "Slow down")
        public void cancel(@PathParam("id") int id) {}

        @Path("{id}/lines/")
        @RateLimited(name = "lines", concurrent = 3)
        public Lines lines() {
            return new Lines();
        }
    }

    public static class Lines {
        @GET
        public String all() {
            return "lines";
        }

        @GET
        @Path("count")
        @NotRateLimited
        public String count() {
            return "1";
        }
    }

    @Path("health")
    @RateLimited(name = "probes", rate = "1/second")
    public interface Health {
        @GET
        String check();
    }

    @Path("health")
    public static class HealthCheck implements Health {
        @Override
        @NotRateLimited
        public String check() {
            return "up";
        }
    }
}
