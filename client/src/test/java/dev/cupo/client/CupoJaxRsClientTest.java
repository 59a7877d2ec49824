package dev.cupo.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.cupo.client.TestServer.Reply;
import dev.cupo.client.TestServer.Request;
import jakarta.ws.rs.client.Client;
import jakarta.ws.rs.client.ClientBuilder;
import jakarta.ws.rs.client.ClientRequestFilter;
import jakarta.ws.rs.client.Entity;
import jakarta.ws.rs.client.Invocation;
import jakarta.ws.rs.client.WebTarget;
import jakarta.ws.rs.core.Response;
import java.io.ByteArrayInputStream;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CupoJaxRsClientTest extends ClientContract {
    private final Client jersey = ClientBuilder.newClient();
    private final WebTarget target = jersey.target(server.uri("/"));

    @AfterEach
    void closeClient() {
        jersey.close();
    }

    @Override
    Result send(ClientPolicy policy, String method, Map<String, String> headers) {
        Outcome<Response> outcome = new CupoJaxRsClient(target, policy).send(root -> {
            Invocation.Builder request = root.request();
            headers.forEach(request::header);
            return method.equals("GET") ? request.buildGet() : request.build(method, Entity.text("payload"));
        });
        try (Response response = outcome.response()) {
            return new Result(response.getStatus(), response.readEntity(String.class), outcome);
        }
    }

    @Test
    void everyAttemptPassesTheApplicationsFilters() {
        AtomicInteger token = new AtomicInteger();
        target.register((ClientRequestFilter)
                request -> request.getHeaders().add("Authorization", "t" + token.incrementAndGet()));
        server.reply(Reply.of(503), OK);

        new CupoJaxRsClient(target, time.policy().build())
                .send(root -> root.path("invoices").request().buildGet())
                .response()
                .close();

        assertThat(server.requests).extracting(Request::credential).containsExactly("t1", "t2");
    }

    @Test
    void aStreamIsSentOnce() {
        server.reply(Reply.of(503), OK);
        Entity<?> stream = Entity.text(new ByteArrayInputStream(new byte[] {'a'}));

        Outcome<Response> outcome = new CupoJaxRsClient(target, time.policy().build())
                .send(root -> root.request().buildPost(stream));

        outcome.response().close();
        assertThat(server.requests).extracting(Request::body).containsExactly("a");
    }

    @Test
    void otherRequestsOnTheTargetAreLeftAlone() {
        server.reply(Reply.of(503), OK);
        var unused = new CupoJaxRsClient(target, time.policy().build());

        target.request().post(Entity.text("a")).close();

        assertThat(server.requests).containsExactly(new Request("POST", "/", null, null, "a"));
    }

    @Test
    void aRequestFromAnotherTargetIsReported() {
        server.reply(OK);
        CupoJaxRsClient client = new CupoJaxRsClient(target, time.policy().build());

        assertThatIllegalStateException()
                .isThrownBy(() -> client.send(
                        root -> jersey.target(server.uri("/")).request().buildGet()))
                .withMessageContaining("build it from the target");
    }
}
