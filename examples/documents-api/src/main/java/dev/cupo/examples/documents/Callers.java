package dev.cupo.examples.documents;

import dev.cupo.Facts;
import dev.cupo.http.CallerResolver;

/**
 * Tells Cupo who is calling. The {@code company} is always the key's {@code owner}, never the one that the request
 * names, so nobody can spend another's quota. A tool call that names none acts for none.
 */
public final class Callers implements CallerResolver {
    @Override
    public Facts resolve(Facts request) {
        Tenant tenant = Directory.DEMO.authenticate(request.get("bearer"));
        if (tenant == null) {
            return Facts.none();
        }
        Facts owner = Facts.of("owner", tenant.company);
        return request.get("tool") != null && request.get("company_id") == null ? owner : owner.or(tenant.facts());
    }
}
