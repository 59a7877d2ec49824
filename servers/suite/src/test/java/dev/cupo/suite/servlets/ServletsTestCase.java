package dev.cupo.suite.servlets;

import dev.cupo.suite.harness.ServerTestCase;
import dev.cupo.suite.harness.War;
import dev.cupo.suite.servlets.app.ActionServlet;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Tests of one WAR of plain servlets, whose {@code web.xml} holds a policy and does not name the filter. */
abstract class ServletsTestCase extends ServerTestCase {

    private static final String WEB_XML = """
            <filter>
              <filter-name>witness</filter-name>
              <filter-class>dev.cupo.suite.servlets.app.WitnessFilter</filter-class>
            </filter>
            <filter-mapping><filter-name>witness</filter-name><url-pattern>/odd/*</url-pattern></filter-mapping>
            <error-page><error-code>403</error-code><location>/once/error-page</location></error-page>
            <error-page><error-code>429</error-code><location>/once/error-page</location></error-page>
            <error-page><location>/once/error-page</location></error-page>
            """;

    @Deployment(testable = false)
    static WebArchive war() {
        return War.named("servlets")
                .dependingOn("cupo-servlet-filter")
                .withPackageOf(ActionServlet.class)
                .webXml(WEB_XML)
                .policy(
                        CallersIT.POLICY,
                        ChargedOnceIT.POLICY,
                        CodeIT.POLICY,
                        CountByStatusIT.POLICY,
                        OddInputIT.POLICY,
                        PathsIT.POLICY,
                        QuotasIT.POLICY,
                        ResponsesIT.POLICY,
                        SlotsIT.POLICY)
                .shared()
                .build();
    }
}
