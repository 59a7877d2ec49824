package dev.cupo.jaxrs;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.ServletRegistration;
import jakarta.servlet.http.HttpServlet;
import java.lang.reflect.Proxy;
import org.glassfish.jersey.servlet.ServletContainer;
import org.junit.jupiter.api.Test;

/** A key is claimed after a runtime's own authentication only if its servlet is known for one. */
class RuntimeServletsTest {

    static final class OwnServlet extends ServletContainer {}

    @Test
    void aSubclassOfARuntimesServletIsOneToo() {
        assertThat(isRuntime(ServletContainer.class.getName())).isTrue();
        assertThat(isRuntime(OwnServlet.class.getName())).isTrue();
    }

    @Test
    void otherServletsAreNot() {
        assertThat(isRuntime(HttpServlet.class.getName())).isFalse();
        assertThat(isRuntime("org.example.HiddenByTheServer")).isFalse();
    }

    private boolean isRuntime(String className) {
        return ResourceInitializer.isRuntime((ServletRegistration) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ServletRegistration.class},
                (registration, getClassName, none) -> className));
    }
}
