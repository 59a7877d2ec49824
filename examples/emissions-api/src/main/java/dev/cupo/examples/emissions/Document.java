package dev.cupo.examples.emissions;

import java.math.BigDecimal;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** An emitted document. Its members are named as clients see them. */
public record Document(UUID id, String tipo, String referencia, BigDecimal total, int procesos, int correos) {

    /** Checks a draft, whose amounts are in the array named {@code lines}. */
    static Document of(String type, JsonNode draft, String lines) {
        if (draft == null || !draft.path(lines).isArray() || draft.path(lines).isEmpty()) {
            throw ApiError.invalid(lines, "El comprobante necesita al menos una línea.");
        }
        BigDecimal total = BigDecimal.ZERO;
        for (JsonNode line : draft.path(lines)) {
            if (!line.path("valor").isNumber()) {
                throw ApiError.invalid(lines, "Cada línea necesita un valor numérico.");
            }
            total = total.add(line.path("valor").decimalValue());
        }
        return new Document(UUID.randomUUID(), type, draft.path("referencia").asString(""), total, 1, 0);
    }

    Document reprocessed() {
        return new Document(id, tipo, referencia, total, procesos + 1, correos);
    }

    Document mailed() {
        return new Document(id, tipo, referencia, total, procesos, correos + 1);
    }
}
