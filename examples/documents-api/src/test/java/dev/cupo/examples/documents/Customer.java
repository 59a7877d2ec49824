package dev.cupo.examples.documents;

import static dev.cupo.examples.documents.Replies.assertStatus;
import static dev.cupo.examples.documents.Replies.await;

import dev.cupo.examples.testkit.Client;
import dev.cupo.examples.testkit.Reply;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A company that calls one server with the key of one environment. */
record Customer(Client server, String company, String environment) {
    static final String DRAFT = "{\"buyer\":\"900100200\",\"total\":119000}";
    static final String UNKNOWN_BUYER = "{\"buyer\":\"1\",\"total\":119000}";

    private static final AtomicInteger SIGNED_UP = new AtomicInteger();

    /** A company that no test has used, with its live key. */
    static Customer signUp(Client server) {
        return new Customer(server, "company-" + SIGNED_UP.incrementAndGet(), "live").alsoAt(server);
    }

    Customer alsoAt(Client otherServer) {
        Operator.at(otherServer).saveCompany(company, 1_000_000);
        return new Customer(otherServer, company, environment);
    }

    Customer in(String otherEnvironment) {
        return new Customer(server, company, otherEnvironment);
    }

    /** One that sends this {@code Idempotency-Key}. */
    Customer keyed(String idempotencyKey) {
        return new Customer(server.header("Idempotency-Key", idempotencyKey), company, environment);
    }

    String key() {
        return "sk_" + environment + "_" + company;
    }

    Client client() {
        return server.bearer(key());
    }

    String api(String path) {
        return "/v1/companies/" + company + path;
    }

    String portal(String path) {
        return "/portal/companies/" + company + path;
    }

    Reply read() {
        return get("");
    }

    Reply get(String path) {
        return client().get(api(path));
    }

    Reply post(String path) {
        return client().post(api(path));
    }

    Reply post(String path, String json) {
        return client().post(api(path), json);
    }

    /** Issues a document, and does not wait. */
    Reply issue() {
        return post("/documents?wait=0", DRAFT);
    }

    Reply issueAndWait() {
        return post("/documents?wait=23", DRAFT);
    }

    /** The id of a new document that has been accepted. */
    String accepted() {
        return assertStatus(issueAndWait(), 201).text("/id");
    }

    Reply resend(String id) {
        return post("/documents/" + id + "/deliver");
    }

    Reply batch(int size) {
        return client().post(portal("/batches"), batchOf(size));
    }

    static String batchOf(int size) {
        return "[" + String.join(",", Collections.nCopies(size, DRAFT)) + "]";
    }

    long documents() {
        return Long.parseLong(read().text("/documents"));
    }

    long used(String limit) {
        return Operator.at(server).used(limit, company, environment);
    }

    void awaitUsed(String limit, long units) {
        await(limit + " has " + units + " in use", () -> used(limit) == units);
    }

    /** Sends the same request from this many threads at once. */
    static List<CompletableFuture<Reply>> inBackground(int count, Supplier<Reply> request) {
        return Stream.generate(() -> CompletableFuture.supplyAsync(request, work -> new Thread(work).start()))
                .limit(count)
                .toList();
    }
}
