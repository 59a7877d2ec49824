package dev.cupo.jetty;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.cupo.http.Admission;
import dev.cupo.servlet.CupoInitializer;
import dev.cupo.servlet.ServletCupo;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.security.Authenticator;
import org.eclipse.jetty.security.Constraint;
import org.eclipse.jetty.security.HashLoginService;
import org.eclipse.jetty.security.SecurityHandler;
import org.eclipse.jetty.security.UserStore;
import org.eclipse.jetty.security.authentication.BasicAuthenticator;
import org.eclipse.jetty.security.authentication.FormAuthenticator;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmbeddedJettyTest {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    private final ServletContextHandler context = new ServletContextHandler(ServletContextHandler.SESSIONS);

    @BeforeEach
    void serve() {
        server.setHandler(context);
        context.addServlet(new SameAdmission(), "/*");
    }

    @AfterEach
    void stop() throws Exception {
        server.stop();
    }

    @Test
    void jettys401sAreThrottled() throws Exception {
        limit();
        protect(new BasicAuthenticator());
        start();

        assertThat(statuses("/staff", 3)).containsExactly(401, 401, 429);
    }

    @ParameterizedTest
    @CsvSource({"/failed, false", "/failed, true", ", false"})
    void aFailedFormLoginCountsAsA401HoweverJettyAnswersIt(String errorPage, boolean dispatch) throws Exception {
        limit();
        protect(new FormAuthenticator("/login", errorPage, dispatch));
        start();

        assertThat(statuses("/j_security_check?j_username=ana&j_password=wrong", 3))
                .containsOnlyOnce(429)
                .endsWith(429);
    }

    @Test
    void anApplicationWithoutCupoIsLeftAlone() throws Exception {
        protect(new BasicAuthenticator());
        start();

        assertThat(statuses("/staff", 3)).containsOnly(401);
        assertThat(get("/staff").headers().map()).doesNotContainKey("X-RateLimit-Limit");
    }

    @Test
    void theApplicationGetsTheAdmissionThatTheHandlerBegan() throws Exception {
        limit();
        context.insertHandler(new Handler.Wrapper() {
            @Override
            public boolean handle(Request request, Response response, Callback callback) throws Exception {
                request.setAttribute("ahead", request.getAttribute(Admission.class.getName()));
                return super.handle(request, response, callback);
            }
        });
        start();

        assertThat(get("/").body()).isEqualTo("true");
    }

    @Test
    void outsideAContextItSaysWhereItBelongs() {
        server.insertHandler(new CupoHandler());

        assertThatIllegalStateException().isThrownBy(server::start).withMessageContaining("context.insertHandler");
    }

    private void limit() {
        context.addServletContainerInitializer(new CupoInitializer());
        context.setInitParameter("cupo.properties", """
                cupo.store.dir = none
                cupo.limit.failures.rate = 2/hour
                cupo.limit.failures.paths = /*
                cupo.limit.failures.count = 401
                """);
    }

    private void protect(Authenticator authenticator) {
        HashLoginService nobody = new HashLoginService("staff");
        nobody.setUserStore(new UserStore());
        SecurityHandler.PathMapped security = new SecurityHandler.PathMapped();
        security.put("/staff", Constraint.ANY_USER);
        security.setAuthenticator(authenticator);
        security.setLoginService(nobody);
        context.setSecurityHandler(security);
    }

    private void start() throws Exception {
        context.insertHandler(new CupoHandler());
        server.start();
    }

    private List<Integer> statuses(String path, int requests) {
        return Stream.generate(() -> get(path).statusCode()).limit(requests).toList();
    }

    private HttpResponse<String> get(String path) {
        return HTTP.sendAsync(
                        HttpRequest.newBuilder(server.getURI().resolve(path)).build(), BodyHandlers.ofString())
                .join();
    }

    private static final class SameAdmission extends HttpServlet {
        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
            response.getWriter().print(ServletCupo.admission(request).equals(request.getAttribute("ahead")));
        }
    }
}
