package dev.cupo.examples.emissions;

import dev.cupo.Facts;
import dev.cupo.http.CallerResolver;
import java.util.Map;

/** Verifies a request's token, and tells Cupo how it was presented and whose it is. */
public final class Tokens implements CallerResolver {
    /** The RUC of each token's company. A revoked token is not here. */
    private static final Map<String, String> COMPANIES = Map.of(
            "tienda_caja", "1790000001001",
            "tienda_web", "1790000001001",
            "tienda_erp", "1790000001001",
            "mayorista_caja", "0990000002001",
            "mayorista_web", "0990000002001",
            "mayorista_erp", "0990000002001");

    @Override
    public Facts resolve(Facts request) {
        if (request.get("query:token") != null || request.get("query:access_token") != null) {
            return Facts.of("credential", "in-url");
        }
        if (request.get("header:Authorization") == null) {
            return Facts.of("credential", "missing");
        }
        String token = request.get("bearer");
        if (token == null || !COMPANIES.containsKey(token)) {
            return Facts.of("credential", "invalid");
        }
        // These demo tokens are public. With secret ones, supply the token's id: a fact is stored as it is.
        return Facts.of("credential", "valid", "token", token, "company", COMPANIES.get(token));
    }
}
