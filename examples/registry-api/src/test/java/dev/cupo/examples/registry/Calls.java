package dev.cupo.examples.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.examples.testkit.Client;
import dev.cupo.examples.testkit.Reply;
import java.util.List;
import java.util.UUID;

/** The requests and assertions that both acceptance tests use. */
final class Calls {
    static final String PROFILE = "/v1/fetch-organization?q=HRB1001";
    static final String PERSON = "/v1/fetch-person?q=Erika+Muster";
    static final String SEARCH = "/v1/search-organizations?q=GmbH";
    static final String DOCUMENT = "/v1/fetch-document?q=HRB1001";
    static final String SIGNALS = "/v1/signals";
    static final String ACCOUNT = "/v1/account";
    static final String MONITORS = "/v1/account/monitors";
    static final String ENDPOINTS = "/v1/account/webhook-endpoints";

    private Calls() {}

    /** The same caller, with an idempotency key that nobody has used. */
    static Client withNewKey(Client caller) {
        return caller.header("Idempotency-Key", UUID.randomUUID().toString());
    }

    static String order(String organization, String reference) {
        return "{\"organization\":\"%s\",\"reference\":\"%s\"}".formatted(organization, reference);
    }

    /** Adds a webhook endpoint, and returns its path. */
    static String endpoint(Client caller, String url) {
        return ENDPOINTS + "/"
                + withNewKey(caller)
                        .post(ENDPOINTS, "{\"url\":\"" + url + "\"}")
                        .text("/id");
    }

    static List<String> references(Client caller) {
        return caller.get(MONITORS).json().findValuesAsString("reference");
    }

    static long credits(Client caller) {
        return Long.parseLong(caller.get(ACCOUNT).text("/credits_remaining"));
    }

    static void assertError(Reply reply, int status, String code) {
        assertThat(reply.status()).as("%s", reply).isEqualTo(status);
        assertThat(reply.text("/error")).isEqualTo(code);
    }
}
