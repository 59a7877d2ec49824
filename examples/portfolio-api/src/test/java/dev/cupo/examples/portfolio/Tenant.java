package dev.cupo.examples.portfolio;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.examples.testkit.Client;
import dev.cupo.examples.testkit.Deployment;
import dev.cupo.examples.testkit.Reply;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A new account, set up through the back office, so that tests which share a deployment share no counter. */
final class Tenant {
    private final String id = UUID.randomUUID().toString();
    private final Deployment api;

    /** A caller, and the NIF that its requests name. */
    record Caller(Client client, String nif) {
        Caller on(String otherNif) {
            return new Caller(client, otherNif);
        }

        String path(String resource) {
            return "/v1/companies/" + nif + "/" + resource;
        }

        Reply read() {
            return client.get(path("invoices"));
        }

        void spend(int requests) {
            assertThat(Stream.generate(this::read).limit(requests))
                    .extracting(Reply::status)
                    .containsOnly(200);
        }

        Reply createKey() {
            return client.post(path("api-keys"), "{}");
        }
    }

    Tenant(Deployment api, String plan) {
        this.api = api;
        subscribe(plan, null);
    }

    static Client operator(Deployment api) {
        return api.client().bearer("operator_demo_token");
    }

    void subscribe(String plan, String grandfathered) {
        save("accounts/" + id, "{\"plan\":%s,\"grandfathered\":%s}".formatted(json(plan), json(grandfathered)));
    }

    /** Adds a real company, and returns its NIF. */
    String company() {
        return company("REAL");
    }

    String company(String status, Tenant... delegates) {
        String nif = UUID.randomUUID().toString();
        own(nif, status, delegates);
        return nif;
    }

    void own(String nif, String status, Tenant... delegates) {
        String others = Stream.of(delegates).map(delegate -> json(delegate.id)).collect(Collectors.joining(","));
        save(
                "companies/" + nif,
                "{\"account\":%s,\"status\":%s,\"delegates\":[%s]}".formatted(json(id), json(status), others));
    }

    /** A new key of the company, whatever the caps. */
    Caller key(String nif) {
        Reply issued = operator(api).post("/backoffice/companies/" + nif + "/api-keys");
        return new Caller(api.client().bearer(issued.text("/secret")), nif);
    }

    private void save(String path, String json) {
        Reply reply = operator(api).put("/backoffice/" + path, json);
        assertThat(reply.status()).as("%s", reply).isEqualTo(204);
    }

    private static String json(String text) {
        return text == null ? "null" : '"' + text + '"';
    }
}
