package dev.cupo.examples.documents;

import dev.cupo.Limiter;
import dev.cupo.examples.documents.Document.Status;
import dev.cupo.examples.documents.Document.View;
import dev.cupo.http.Admission;
import dev.cupo.servlet.ServletCupo;
import jakarta.servlet.ServletContext;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Issues documents for one request, whether it came by REST, by the portal or by MCP. */
final class Issuer {
    private static final int LONGEST_WAIT = 23;
    private static final List<Draft> CERTIFICATION_SET = Collections.nCopies(8, new Draft("900100200", 100_000));

    private final Admission admission;
    private final Tenant tenant;
    private final Dispatcher dispatcher;
    private final Limiter inFlight;

    Issuer(Admission admission, ServletContext context) {
        this.admission = admission;
        this.tenant = Directory.DEMO.named(admission.facts());
        this.dispatcher = Dispatcher.of(context);
        this.inFlight = ServletCupo.of(context).limiter("in_flight");
    }

    View issue(Draft draft) {
        Duration patience = patience();
        admit(1, "in_flight", "test_documents");
        return send(tenant.file(List.of(draft)).get(0), patience);
    }

    List<Document> issueAll(List<Draft> drafts) {
        admit(drafts.size(), "in_flight", "test_documents");
        return queue(drafts);
    }

    /** Issues the documents by which the authority certifies a company. */
    List<Document> certify() {
        if (tenant.environment != Environment.TEST) {
            throw new ApiError(409, "test_only", "The certification set is issued in the test environment.");
        }
        admit(CERTIFICATION_SET.size(), "in_flight");
        return queue(CERTIFICATION_SET);
    }

    /** Sends a document to the authority again, under the same number. */
    View reopen(Document document, Status from, Draft draft) {
        Duration patience = patience();
        document.expect(from);
        admit(1, "in_flight");
        document.reopen(from, draft);
        return send(document, patience);
    }

    private View send(Document document, Duration patience) {
        View queued = document.view();
        dispatcher.send(tenant, document, inFlight);
        return patience.isZero() ? queued : document.await(patience);
    }

    private void admit(int count, String... limits) {
        if (!tenant.canPayFor(count)) {
            throw new ApiError(402, "overdraft_limit_reached", "The balance and the overdraft do not cover this.");
        }
        admission.require(count, limits);
    }

    private List<Document> queue(List<Draft> drafts) {
        List<Document> documents = tenant.file(drafts);
        documents.forEach(document -> dispatcher.send(tenant, document, inFlight));
        return documents;
    }

    /** How long the request waits for a verdict. A sandbox does not wait while nothing counts those who do. */
    private Duration patience() {
        String wait = Objects.requireNonNullElse(admission.facts().get("wait"), "10");
        if (!wait.matches("[0-9]{1,2}") || Integer.parseInt(wait) > LONGEST_WAIT) {
            throw new ApiError(422, "invalid_wait", "wait is a number of seconds, from 0 to " + LONGEST_WAIT + ".");
        }
        boolean degraded = tenant.environment == Environment.SANDBOX
                && admission.unchecked().contains("sync_open");
        return degraded ? Duration.ZERO : Duration.ofSeconds(Integer.parseInt(wait));
    }
}
