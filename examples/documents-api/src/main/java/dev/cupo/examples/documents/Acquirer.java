package dev.cupo.examples.documents;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A buyer, as the tax authority has it registered. */
public record Acquirer(String name, String email) {
    private static final Map<String, Acquirer> REGISTER = Map.of(
            "900100200", new Acquirer("Tienda La Ceiba", "compras@ceiba.example"),
            "900300400", new Acquirer("Hotel Mirador", "pagos@mirador.example"));

    static @Nullable Acquirer withTaxId(String taxId) {
        return REGISTER.get(taxId);
    }
}
