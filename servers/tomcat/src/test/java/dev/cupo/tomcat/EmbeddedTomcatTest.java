package dev.cupo.tomcat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.http.Admission;
import dev.cupo.servlet.CupoInitializer;
import dev.cupo.servlet.ServletCupo;
import dev.cupo.testing.Logs;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.catalina.Context;
import org.apache.catalina.Globals;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.authenticator.BasicAuthenticator;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.startup.Tomcat;
import org.apache.catalina.valves.ValveBase;
import org.apache.tomcat.util.descriptor.web.FilterDef;
import org.apache.tomcat.util.descriptor.web.FilterMap;
import org.apache.tomcat.util.descriptor.web.LoginConfig;
import org.apache.tomcat.util.descriptor.web.SecurityCollection;
import org.apache.tomcat.util.descriptor.web.SecurityConstraint;
import org.apache.tomcat.util.threads.VirtualThreadExecutor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedTomcatTest {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final Tomcat tomcat = new Tomcat();

    @BeforeEach
    void addTheValve(@TempDir Path folder) {
        System.setProperty(Globals.CATALINA_HOME_PROP, folder.toString());
        tomcat.setBaseDir(folder.toString());
        tomcat.setSilent(true);
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        tomcat.getHost().getPipeline().addValve(new CupoValve());
    }

    @AfterEach
    void stop() throws LifecycleException {
        tomcat.stop();
        tomcat.destroy();
    }

    @Test
    void tomcats401sAreThrottledInTheApplicationWithCupoAlone() throws LifecycleException {
        protect(serve(limited("/limited", 2), request -> "secret"));
        protect(serve(tomcat.addContext("/plain", null), request -> "secret"));
        tomcat.start();

        assertThat(statuses("/limited/", 3)).containsExactly(401, 401, 429);
        assertThat(statuses("/plain/", 3)).containsOnly(401);
        assertThat(get("/plain/").join().headers().map()).doesNotContainKey("X-RateLimit-Limit");
        assertThat(statuses("/no-such-application", 1)).containsExactly(404);
    }

    @Test
    void aRequestThatNoServletIsMappedToIsCounted() throws LifecycleException {
        protect(limited("/bare", 2));
        tomcat.start();

        assertThat(statuses("/bare/page", 3)).containsExactly(401, 401, 429);
    }

    @Test
    void theApplicationGetsTheAdmissionThatTheValveBegan() throws LifecycleException {
        Context context =
                serve(limited("", 1), request -> ServletCupo.admission(request).equals(request.getAttribute("ahead")));
        context.getPipeline().addValve(new ValveBase() {
            @Override
            public void invoke(Request request, Response response) throws IOException, ServletException {
                request.setAttribute("ahead", request.getAttribute(Admission.class.getName()));
                getNext().invoke(request, response);
            }
        });
        tomcat.start();

        assertThat(get("/").join().body()).isEqualTo("true");
    }

    @Test
    void aLimitThatAFiltersOwnAnswersBypassIsNamedOnce() throws LifecycleException {
        Context context = serve(limited("", 9), request -> "page");
        context.addParameter("cupo.limit.logins.rate", "1/hour");
        context.addParameter("cupo.limit.logins.key", "global");
        context.addParameter("cupo.limit.logins.paths", "/login");
        context.addParameter("cupo.limit.pages.like", "logins");
        context.addParameter("cupo.limit.pages.paths", "/page");
        FilterDef login = new FilterDef();
        login.setFilterName("login");
        login.setFilter((request, response, chain) -> ((HttpServletResponse) response).setStatus(401));
        context.addFilterDef(login);
        FilterMap mapping = new FilterMap();
        mapping.setFilterName("login");
        mapping.addURLPattern("/login");
        context.addFilterMap(mapping);
        tomcat.start();

        try (Logs logs = new Logs()) {
            assertThat(statuses("/page", 2)).containsExactly(200, 429);
            assertThat(statuses("/login", 3)).containsOnly(401);
            assertThat(logs.lines()).singleElement().asString().startsWith("WARNING The limit logins missed");
        }
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void virtualThreadsThatRaceGetExactlyTheQuota() throws LifecycleException {
        tomcat.getConnector().getProtocolHandler().setExecutor(new VirtualThreadExecutor("request-"));
        serve(limited("", 50), request -> Thread.currentThread());
        tomcat.start();

        List<CompletableFuture<HttpResponse<String>>> racing =
                Stream.generate(() -> get("/")).limit(90).toList();

        assertThat(racing.stream().map(CompletableFuture::join))
                .filteredOn(response -> response.statusCode() != 429)
                .hasSize(50)
                .allMatch(response -> response.body().startsWith("VirtualThread"));
    }

    private Context limited(String path, int quota) {
        Context context = tomcat.addContext(path, null);
        context.addServletContainerInitializer(new CupoInitializer(), null);
        context.addParameter("cupo.store.dir", "none");
        context.addParameter("cupo.limit.all.rate", quota + "/hour");
        context.addParameter("cupo.limit.all.paths", "/*");
        return context;
    }

    private static Context serve(Context context, Function<HttpServletRequest, Object> page) {
        Tomcat.addServlet(context, "page", new HttpServlet() {
            @Override
            protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
                response.getWriter().print(page.apply(request));
            }
        });
        context.addServletMappingDecoded("/*", "page");
        return context;
    }

    private static void protect(Context context) {
        SecurityCollection everything = new SecurityCollection();
        everything.addPattern("/*");
        SecurityConstraint constraint = new SecurityConstraint();
        constraint.addCollection(everything);
        constraint.addAuthRole("staff");
        context.addSecurityRole("staff");
        context.addConstraint(constraint);
        context.setLoginConfig(new LoginConfig("BASIC", "staff", null, null));
        context.getPipeline().addValve(new BasicAuthenticator());
    }

    private List<Integer> statuses(String path, int requests) {
        return Stream.generate(() -> get(path).join().statusCode())
                .limit(requests)
                .toList();
    }

    private CompletableFuture<HttpResponse<String>> get(String path) {
        URI uri = URI.create("http://127.0.0.1:" + tomcat.getConnector().getLocalPort() + path);
        return HTTP.sendAsync(HttpRequest.newBuilder(uri).build(), BodyHandlers.ofString());
    }
}
