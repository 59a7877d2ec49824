package dev.cupo.suite.logins;

import dev.cupo.suite.harness.War;
import dev.cupo.suite.servlets.app.ActionServlet;

/** A WAR whose {@code /staff} folder the container protects. Both users' password is "right", and only ana is staff. */
final class Logins {

    private static final String CONSTRAINT = """
            <security-constraint>
              <web-resource-collection>
                <web-resource-name>staff</web-resource-name><url-pattern>/staff/*</url-pattern>
              </web-resource-collection>
              <auth-constraint><role-name>staff</role-name></auth-constraint>
            </security-constraint>
            <security-role><role-name>staff</role-name></security-role>
            """;

    private Logins() {}

    static War war(String name) {
        return War.named(name)
                .aheadOfAuthentication()
                .withPackageOf(ActionServlet.class)
                .webXml(CONSTRAINT);
    }
}
