package dev.cupo.examples.documents;

import dev.cupo.Facts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One company in one environment, with its documents and its balance. */
final class Tenant {
    final String company;
    final Environment environment;

    private final Map<String, Document> documents = new ConcurrentHashMap<>();

    /** How many more documents the balance and the overdraft pay for. */
    private long credit;

    Tenant(String company, Environment environment) {
        this.company = company;
        this.environment = environment;
    }

    Facts facts() {
        return Facts.of("company", company, "environment", environment.word());
    }

    /** Gives the drafts consecutive numbers. */
    synchronized List<Document> file(List<Draft> drafts) {
        List<Document> filed = new ArrayList<>();
        for (Draft draft : drafts) {
            Document document = new Document(documents.size() + 1, draft);
            documents.put(document.id, document);
            filed.add(document);
        }
        return filed;
    }

    Document document(String id) {
        return ApiError.found(documents.get(id));
    }

    Summary summary() {
        return new Summary(
                company,
                environment.word(),
                documents.size(),
                documents.values().stream().filter(Document::isPending).count());
    }

    synchronized void setCredit(long credit) {
        this.credit = credit;
    }

    synchronized boolean canPayFor(int count) {
        return environment != Environment.LIVE || credit >= count;
    }

    /** Returns whether there was credit for one document. */
    synchronized boolean pay() {
        if (!canPayFor(1)) {
            return false;
        }
        credit--;
        return true;
    }

    public record Summary(String company, String environment, int documents, long pending) {}
}
