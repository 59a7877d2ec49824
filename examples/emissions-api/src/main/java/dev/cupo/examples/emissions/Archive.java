package dev.cupo.examples.emissions;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** One company's documents, oldest first: what a real service keeps in its database. */
final class Archive {
    private static final Map<String, Archive> BY_COMPANY = new ConcurrentHashMap<>();

    private final Map<UUID, Document> documents = new LinkedHashMap<>();

    static Archive of(String company) {
        return BY_COMPANY.computeIfAbsent(company, absent -> new Archive());
    }

    synchronized void add(Document document) {
        documents.put(document.id(), document);
    }

    synchronized Document update(UUID id, UnaryOperator<Document> change) {
        Document changed = documents.computeIfPresent(id, (same, document) -> change.apply(document));
        if (changed == null) {
            throw ApiError.notFound();
        }
        return changed;
    }

    synchronized List<Document> page(long skipped, int size) {
        return documents.values().stream().skip(skipped).limit(size).toList();
    }
}
