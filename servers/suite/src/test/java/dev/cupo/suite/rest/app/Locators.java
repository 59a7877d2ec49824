package dev.cupo.suite.rest.app;

import dev.cupo.jaxrs.RateLimited;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;

@Path("locators")
public class Locators {

    @Path("limited")
    @RateLimited(name = "on-locator", rate = "2/minute")
    public Plain limited() {
        return new Plain();
    }

    @Path("free")
    public Plain free() {
        return new Plain();
    }

    /** The type of the sub-resource is known only once this has run. */
    @Path("dynamic")
    public Object dynamic() {
        return new Limited();
    }

    @Path("subclass-proxy")
    public Limited subclassProxy() {
        return new Limited$$Proxy();
    }

    @Path("interface-proxy")
    public Proxied interfaceProxy() {
        return (Proxied)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Proxied.class}, new Target());
    }

    public static class Plain {
        @GET
        @Produces("text/plain")
        public String get() {
            return "ok";
        }
    }

    public static class Limited {
        @GET
        @Produces("text/plain")
        @RateLimited(name = "on-sub-resource", rate = "2/minute")
        public String get() {
            return "ok";
        }
    }

    /** What a bytecode generator makes: an override with no annotations. */
    @SuppressWarnings("IdentifierName")
    public static class Limited$$Proxy extends Limited {
        @Override
        public String get() {
            return "proxied " + super.get();
        }
    }

    public interface Proxied {
        @GET
        @Produces("text/plain")
        @RateLimited(name = "behind-proxy", rate = "2/minute")
        String get();
    }

    /** It is both the handler and the target, because CXF routes a proxy by its handler's class. */
    public static class Target implements InvocationHandler, Proxied {
        @Override
        public Object invoke(Object proxy, Method method, Object[] arguments) throws ReflectiveOperationException {
            return method.invoke(this, arguments);
        }

        @Override
        public String get() {
            return "ok";
        }
    }
}
