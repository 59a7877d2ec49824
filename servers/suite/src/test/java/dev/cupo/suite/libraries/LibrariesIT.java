package dev.cupo.suite.libraries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.suite.harness.AlsoOnCxf;
import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.JakartaEeOnly;
import dev.cupo.suite.harness.Reply;
import dev.cupo.suite.harness.ServerTestCase;
import dev.cupo.suite.harness.War;
import dev.cupo.suite.libraries.app.ScannedApi;
import dev.cupo.suite.libraries.cxf.ListedApi;
import dev.cupo.suite.server.Server;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** A scanned application that counts in JCache, beside the server's own JSON and JCache providers. */
class LibrariesIT extends ServerTestCase {

    @Deployment(testable = false)
    static WebArchive war() {
        return War.named("libraries")
                .withRest(Server.current() == Server.CXF ? ListedApi.class : ScannedApi.class)
                .withPackageOf(ScannedApi.class)
                .dependingOn("cupo-jcache")
                .without("cupo.store.dir")
                .parameter("cupo.store", "jcache")
                .parameter("cupo.namespace", "libraries")
                .build();
    }

    @AlsoOnCxf
    @Test
    void anAnnotationOnTheApplicationCoversEveryResourceOnce() {
        assertThat(client.get("/api/invoices").statuses(3)).containsOnly(200);
        assertThat(client.get("/api/invoices").send().refusedBy()).isEqualTo("whole-api");
    }

    @AlsoOnCxf
    @Test
    void notRateLimitedLiftsTheApplicationsLimit() {
        assertThat(client.get("/api/invoices/health").statuses(4)).containsOnly(200);
    }

    @Test
    void racingRequestsGetExactlyTheQuotaFromTheCache() {
        assertThat(client.get("/api/invoices").race(20))
                .extracting(Reply::status)
                .containsOnly(200, 429)
                .filteredOn(status -> status == 200)
                .hasSize(3);
    }

    @Test
    void cupoHasFoundItsProviderBesideTheServersOwn() {
        String providers = client.get("/api/invoices/cache-providers").send().text();

        assertThat(providers).contains("Ehcache");
        assertThat(providers.contains("Hazelcast")).as(providers).isEqualTo(Server.current() == Server.PAYARA);
    }

    @JakartaEeOnly
    @Test
    void theServersJsonAndCuposWorkSideBySide() {
        Call latest = client.get("/api/invoices/latest");

        assertThat(latest.send().json().required("customer").asString()).isEqualTo("Muñoz");
        assertThat(latest.send().refusedBy()).isEqualTo("Invoices-latest");
    }
}
