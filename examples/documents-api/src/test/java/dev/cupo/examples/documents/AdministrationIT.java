package dev.cupo.examples.documents;

import static dev.cupo.examples.documents.Replies.assertShows;
import static dev.cupo.examples.documents.Replies.assertStatus;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.examples.testkit.Deployment;
import dev.cupo.examples.testkit.Reply;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Overrides, and the published figures. */
class AdministrationIT {
    @AutoClose
    private static final Deployment API = Deployment.start();

    private final Operator operator = Operator.at(API.client());
    private final Customer live = Customer.signUp(API.client());

    @Test
    void onlyAnAdministratorOverridesACompanysFiguresAndThatIsAudited() {
        assertStatus(new Operator(live.client()).override("writes", live.company(), 500), 401);
        assertStatus(new Operator(API.client()).override("writes", live.company(), 500), 401);
        assertShows(live.issue(), 100, 99);

        assertStatus(operator.override("writes", live.company(), 500), 200);

        assertShows(live.issue(), 500, 498);
        assertShows(Customer.signUp(API.client()).issue(), 100, 99);
        Reply audit = operator.client().get("/cupo/admin/api/audit");
        assertThat(audit.json().at("/items/0").toString())
                .contains("writes", "company=" + live.company(), "500", "Marta", "Harvest season");
    }

    @Test
    void theCurrentFiguresArePublishedWithoutAnyCompanys() {
        operator.override("reads", live.company(), 7777);
        Reply json = API.client().get("/limits.json");
        Reply page = API.client().header("Accept-Language", "es").get("/limits");

        assertThat(json.json().get("limits").findValuesAsString("name"))
                .containsExactlyInAnyOrder(
                        "reads",
                        "writes",
                        "acquirers",
                        "sync_open",
                        "batch_admission",
                        "batches",
                        "resends",
                        "document_resends",
                        "in_flight",
                        "test_documents");
        assertThat(limit(json, "writes").get("quota").asInt()).isEqualTo(100);
        assertThat(limit(json, "writes").at("/quotas/environment/sandbox").asInt())
                .isEqualTo(30);
        assertThat(limit(json, "in_flight").get("code").asString()).isEqualTo("in_flight_limited");
        assertThat(page.body()).contains("300 solicitudes por minuto", "test_quota_exceeded");
        assertThat(page.body() + json.body()).doesNotContain(live.company(), "7777", "7.777");
    }

    @Test
    void aCompanyReadsItsOwnCurrentFiguresForFree() {
        operator.override("writes", live.company(), 250);
        live.issue();
        live.client().get("/v1/usage");

        Reply usage = live.client().get("/v1/usage");

        assertThat(limit(usage, "writes").get("quota").asInt()).isEqualTo(250);
        assertThat(limit(usage, "writes").get("used").asInt()).isEqualTo(1);
        assertThat(limit(usage, "reads").get("used").asInt()).isZero();
    }

    private static JsonNode limit(Reply listing, String name) {
        return StreamSupport.stream(listing.json().get("limits").spliterator(), false)
                .filter(limit -> limit.get("name").asString().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No " + name + " in " + listing));
    }
}
