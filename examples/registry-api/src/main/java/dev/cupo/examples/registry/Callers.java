package dev.cupo.examples.registry;

import dev.cupo.Facts;
import dev.cupo.http.CallerResolver;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Tells Cupo whose key or token a request carries. */
public final class Callers implements CallerResolver {
    private static final Map<String, String> ACCOUNTS = new ConcurrentHashMap<>(
            Map.of("agency_key", "agency", "agency_token", "agency", "bank_key", "bank", "trial_key", "trial"));

    @Override
    public Facts resolve(Facts request) {
        String credential = request.get("credential");
        String account = credential == null ? null : ACCOUNTS.get(credential);
        return account == null ? Facts.none() : Facts.of("account", account);
    }

    static String issue(String account) {
        String credential = UUID.randomUUID().toString();
        ACCOUNTS.put(credential, account);
        return credential;
    }

    static void revoke(String credential) {
        ACCOUNTS.remove(credential);
    }
}
