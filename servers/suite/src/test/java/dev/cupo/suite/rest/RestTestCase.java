package dev.cupo.suite.rest;

import dev.cupo.suite.harness.ServerTestCase;
import dev.cupo.suite.harness.War;
import dev.cupo.suite.rest.app.Api;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Tests of one Jakarta REST application, which registers nothing of Cupo's. */
abstract class RestTestCase extends ServerTestCase {

    @Deployment(testable = false)
    static WebArchive war() {
        return War.named("rest")
                .withRest(Api.class)
                .policy(AnnotationsIT.POLICY, AnswersIT.POLICY, PrincipalsIT.POLICY, RoutingIT.POLICY, StackedIT.POLICY)
                .parameter("cupo.limit.Methods-overridden.rate", "1/minute")
                .webXml("""
                        <error-page><error-code>429</error-code><location>/error-page</location></error-page>
                        <error-page><location>/error-page</location></error-page>
                        """)
                .shared()
                .build();
    }
}
