package dev.cupo.jetty;

import java.lang.reflect.Method;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.handler.ContextRequest;

/** One of a request's servlet objects. Each environment has the same getters for them, but in a class of its own. */
final class ServletView extends ClassValue<Method> {
    static final ServletView REQUEST = new ServletView("getServletApiRequest");
    static final ServletView RESPONSE = new ServletView("getHttpServletResponse");

    private final String getter;

    private ServletView(String getter) {
        this.getter = getter;
    }

    Object of(Request request) throws ReflectiveOperationException {
        ContextRequest scoped = Request.as(request, ContextRequest.class);
        return get(scoped.getClass()).invoke(scoped);
    }

    @Override
    protected Method computeValue(Class<?> type) {
        try {
            return type.getMethod(getter);
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("Cupo needs one of Jetty's environments ee10 and ee11", e);
        }
    }
}
