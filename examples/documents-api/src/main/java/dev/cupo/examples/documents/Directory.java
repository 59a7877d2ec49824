package dev.cupo.examples.documents;

import dev.cupo.Facts;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The tenants, by their keys. A demo's keys can be guessed: {@code sk_live_acme}. */
final class Directory {
    static final Directory DEMO = new Directory();

    static {
        DEMO.save("acme", 100_000);
        DEMO.save("globex", 3);
    }

    private final Map<String, Tenant> tenants = new ConcurrentHashMap<>();

    void save(String company, long credit) {
        for (Environment environment : Environment.values()) {
            tenants.computeIfAbsent(key(company, environment.word()), absent -> new Tenant(company, environment))
                    .setCredit(credit);
        }
    }

    @Nullable
    Tenant authenticate(@Nullable String key) {
        return key == null ? null : tenants.get(key);
    }

    /** The tenant that a request names, which must be the caller. */
    Tenant named(Facts request) {
        Tenant caller = ApiError.found(authenticate(request.get("bearer")));
        if (!caller.company.equals(request.get("company_id"))) {
            throw ApiError.notFound();
        }
        return caller;
    }

    private static String key(String company, String environment) {
        return "sk_" + environment + "_" + company;
    }
}
