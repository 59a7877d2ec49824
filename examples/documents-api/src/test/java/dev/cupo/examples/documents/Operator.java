package dev.cupo.examples.documents;

import static dev.cupo.examples.documents.Replies.assertStatus;

import dev.cupo.examples.testkit.Client;
import dev.cupo.examples.testkit.Reply;
import java.util.List;

/** The operator's staff, at one server. */
record Operator(Client client) {
    static Operator at(Client server) {
        return new Operator(server.bearer("operator_demo"));
    }

    void saveCompany(String company, long credit) {
        assertStatus(client.put("/backoffice/companies/" + company, "{\"credit\":" + credit + "}"), 204);
    }

    /** Documents that are sent from now on stay in process. */
    void stopTheAuthority() {
        setAuthority(false, 0);
    }

    void startTheAuthority() {
        setAuthority(true, 0);
    }

    void setAuthority(boolean available, long millis) {
        String authority = "{\"available\":%s,\"millis\":%d}".formatted(available, millis);
        assertStatus(client.put("/backoffice/authority", authority), 204);
    }

    Reply override(String limit, String company, int quota) {
        return client.post("/cupo/admin/api/overrides", """
                {"limit": "%s", "fact": "company", "value": "%s", "quota": %d, "who": "Marta", "why": "Harvest season"}
                """.formatted(limit, company, quota));
    }

    long used(String limit, String company, String environment) {
        String usage = "/cupo/admin/api/limits/%s/usage?company=%s&environment=%s";
        return Long.parseLong(
                client.get(usage.formatted(limit, company, environment)).text("/used"));
    }

    List<String> alerts() {
        return client.get("/backoffice/alerts").json().findValuesAsString("event");
    }
}
