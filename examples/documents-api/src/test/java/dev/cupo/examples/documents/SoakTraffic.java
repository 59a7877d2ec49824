package dev.cupo.examples.documents;

import static dev.cupo.examples.documents.Customer.DRAFT;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;

import dev.cupo.examples.documents.SoakCall.Kind;
import dev.cupo.examples.testkit.Reply;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Four companies that each ask for a little more than they may have, about 20 requests a second in all. */
@SuppressWarnings("FutureReturnValueIgnored") // The timer only hands work on, and its failures are collected.
final class SoakTraffic implements AutoCloseable {
    static final String BUSY = "busy";
    static final String WAITING = "waiting";
    static final String REPEATING = "repeating";
    static final String TESTING = "testing";

    /** How long the tax authority takes, and so the least for which a synchronous emission holds its slot. */
    static final long AUTHORITY_MILLIS = 2000;

    /** During the first attempt, soon after it, and after its lease. */
    private static final List<Integer> REPEAT_MILLIS = List.of(500, 4000, 32_000);

    /** The servers in the balancer. */
    final List<SoakServer> servers = new CopyOnWriteArrayList<>();

    final Queue<SoakCall> calls = new ConcurrentLinkedQueue<>();
    final Queue<RuntimeException> failures = new ConcurrentLinkedQueue<>();

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final ExecutorService callers = Executors.newCachedThreadPool();
    private final Random random = new Random(9);

    /** A document of the busy company at each server. */
    private final Map<SoakServer, String> documents = new ConcurrentHashMap<>();

    /** Sets a server up and warms it, before it gets any traffic. */
    void add(SoakServer server) {
        Operator operator = Operator.at(server.client);
        List.of(BUSY, WAITING, REPEATING, TESTING).forEach(company -> operator.saveCompany(company, 1_000_000));
        operator.setAuthority(true, AUTHORITY_MILLIS);
        Customer demo = customer(server, "acme");
        demo.keyed(UUID.randomUUID().toString()).issue();
        tool(demo, "get_document", "none");
        servers.add(server);
    }

    void start() {
        every(250, server -> record(Kind.READ, server, "", customer(server, BUSY)::read));
        every(
                1000,
                server -> record(
                        Kind.READ, server, "", () -> tool(customer(server, BUSY), "get_document", document(server))));
        every(
                700,
                server -> record(
                        Kind.LOOK_UP, server, "", () -> customer(server, BUSY).get("/acquirers/900100200")));
        every(700, this::write);
        every(
                5000,
                server -> record(
                        Kind.BATCH, server, "", () -> customer(server, BUSY).batch(2)));
        every(1300, this::resend);
        timer.scheduleWithFixedDelay(documents::clear, 0, 45_000, MILLISECONDS);
        every(330, server -> record(Kind.WAIT, server, "", customer(server, WAITING)::issueAndWait));
        timer.scheduleWithFixedDelay(this::race, 0, 1500, MILLISECONDS);
        every(
                1000,
                server ->
                        record(Kind.TEST, server, "", customer(server, TESTING).in("test")::issue));
    }

    private void write(SoakServer server) {
        SoakCall call = record(Kind.WRITE, server, "", customer(server, BUSY)::issue);
        if (call.succeeded()) {
            documents.putIfAbsent(server, call.document());
        }
    }

    private void resend(SoakServer server) {
        Customer busy = customer(server, BUSY);
        String id = document(server);
        List<Supplier<Reply>> channels = List.of(
                () -> busy.resend(id),
                () -> busy.client().post(busy.portal("/documents/" + id + "/deliver")),
                () -> tool(busy, "resend_document", id));
        record(Kind.RESEND, server, id, channels.get(random.nextInt(channels.size())));
    }

    private String document(SoakServer server) {
        return documents.getOrDefault(server, "none");
    }

    /** Sends a new key to every server at once, and later again. */
    private void race() {
        String key = UUID.randomUUID().toString();
        servers.forEach(server -> call(() -> repeat(server, key)));
        for (int millis : REPEAT_MILLIS) {
            timer.schedule(() -> call(() -> repeat(anyServer(), key)), millis, MILLISECONDS);
        }
    }

    SoakCall repeat(SoakServer server, String key) {
        return record(
                Kind.REPEAT,
                server,
                key,
                () -> customer(server, REPEATING).keyed(key).post("/documents?wait=1", DRAFT));
    }

    static Customer customer(SoakServer server, String company) {
        return new Customer(server.client, company, "live");
    }

    private static Reply tool(Customer customer, String name, String document) {
        return customer.client()
                .header("Accept", "application/json, text/event-stream")
                .post("/mcp", """
                {"jsonrpc": "2.0", "id": 1, "method": "tools/call",
                 "params": {"name": "%s", "arguments": {"company_id": "%s", "document_id": "%s"}}}
                """.formatted(name, customer.company(), document));
    }

    private SoakCall record(Kind kind, SoakServer server, String subject, Supplier<Reply> request) {
        SoakCall call = SoakCall.make(kind, server, subject, request);
        calls.add(call);
        return call;
    }

    private void every(long millis, Consumer<SoakServer> work) {
        timer.scheduleWithFixedDelay(() -> call(() -> work.accept(anyServer())), 0, millis, MILLISECONDS);
    }

    private void call(Runnable work) {
        callers.execute(() -> {
            try {
                work.run();
            } catch (RuntimeException e) {
                failures.add(e);
            }
        });
    }

    private SoakServer anyServer() {
        List<SoakServer> now = List.copyOf(servers);
        return now.get(random.nextInt(now.size()));
    }

    /** Starts no more work, and waits for the repeats that are still due. */
    void drain() throws InterruptedException {
        for (ExecutorService executor : List.of(timer, callers)) {
            executor.shutdown();
            if (!executor.awaitTermination(1, MINUTES)) {
                throw new AssertionError("Requests are still open a minute after the traffic ended");
            }
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
        callers.shutdownNow();
        servers.forEach(SoakServer::close);
    }
}
