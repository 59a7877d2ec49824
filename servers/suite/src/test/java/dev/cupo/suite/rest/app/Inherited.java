package dev.cupo.suite.rest.app;

import dev.cupo.jaxrs.RateLimited;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;

/** Resources whose limits stand on a supertype. */
public final class Inherited {

    private Inherited() {}

    @RateLimited(name = "on-interface", rate = "5/minute")
    public interface Contract {
        @GET
        @Path("type")
        String type();

        @GET
        @Path("method")
        @RateLimited(name = "on-interface-method", rate = "2/minute")
        String method();
    }

    @Path("interface")
    @Produces("text/plain")
    public static class FromInterface implements Contract {
        @Override
        public String type() {
            return "ok";
        }

        @Override
        public String method() {
            return "ok";
        }
    }

    @RateLimited(name = "on-superclass", rate = "5/minute")
    public abstract static class Base {
        @GET
        @Path("type")
        public String type() {
            return "ok";
        }

        @RateLimited(name = "on-superclass-method", rate = "2/minute")
        public abstract String method();
    }

    @Path("superclass")
    @Produces("text/plain")
    public static class FromSuperclass extends Base {
        /** Its own annotations hide the superclass's from Jakarta REST, but not from Cupo. */
        @GET
        @Path("method")
        @Override
        public String method() {
            return "ok";
        }
    }

    public interface Finder<K> {
        @RateLimited(name = "on-generic-method", rate = "2/minute")
        String find(K key);
    }

    @Path("generic")
    @Produces("text/plain")
    public static class FromGenericMethod implements Finder<String> {
        @GET
        @Override
        public String find(@QueryParam("key") String key) {
            return "ok";
        }
    }
}
