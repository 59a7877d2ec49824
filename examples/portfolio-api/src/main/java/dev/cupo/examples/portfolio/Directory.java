package dev.cupo.examples.portfolio;

import dev.cupo.examples.portfolio.Account.Tier;
import dev.cupo.examples.portfolio.Company.Status;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Accounts, companies and keys: what a real service keeps in its database. */
final class Directory {
    static final Directory DEMO = demo();

    private final Map<String, Account> accounts = new ConcurrentHashMap<>();
    private final Map<String, Company> companies = new ConcurrentHashMap<>();

    /** By secret. A revoked key is removed; an expired one stays. */
    private final Map<String, ApiKey> keys = new ConcurrentHashMap<>();

    private static Directory demo() {
        Directory demo = new Directory();
        demo.save("bakery", new Account(Tier.FREE, null));
        demo.save("B10000001", new Company("bakery", Status.REAL, Set.of("agency")));
        demo.save("S10000001", new Company("bakery", Status.SANDBOX, Set.of()));
        demo.add("live_bakery", "B10000001", null);
        demo.add("test_bakery", "S10000001", null);

        demo.save("agency", new Account(Tier.STARTER, null));
        demo.save("B20000001", new Company("agency", Status.REAL, Set.of()));
        demo.save("B20000002", new Company("agency", Status.REAL, Set.of()));
        demo.add("live_agency", "B20000001", null);
        return demo;
    }

    void save(String id, Account account) {
        accounts.put(id, account);
    }

    /** A company that moves to another account leaves its keys behind. */
    void save(String nif, Company company) {
        account(company.account());
        companies.put(nif, company);
        revoke(key -> key.company().equals(nif) && !key.account().equals(company.account()));
    }

    Account account(String id) {
        return ApiError.found(accounts.get(id));
    }

    Company company(String nif) {
        return ApiError.found(companies.get(nif));
    }

    boolean isPortfolio(String account) {
        long realNifs = companies.values().stream()
                .filter(company -> company.account().equals(account) && company.status() == Status.REAL)
                .count();
        return realNifs >= 2;
    }

    /** Whether a key may act for a NIF: one of its account's or a delegated one, and only a sandbox for a test key. */
    boolean reaches(ApiKey key, String nif) {
        Company company = companies.get(nif);
        return company != null
                && (company.account().equals(key.account())
                        || company.delegates().contains(key.account()))
                && (company.isSandbox() || !key.test());
    }

    Optional<ApiKey> authenticate(@Nullable String secret, Instant now) {
        return Optional.ofNullable(secret).map(keys::get).filter(key -> key.isValidAt(now));
    }

    ApiKey issue(String nif, @Nullable Instant expires) {
        return add((company(nif).isSandbox() ? "test_" : "live_") + UUID.randomUUID(), nif, expires);
    }

    private ApiKey add(String secret, String nif, @Nullable Instant expires) {
        Company company = company(nif);
        ApiKey key =
                new ApiKey(UUID.randomUUID().toString(), secret, company.account(), nif, company.isSandbox(), expires);
        keys.put(secret, key);
        return key;
    }

    long count(Predicate<ApiKey> which) {
        return keys.values().stream().filter(which).count();
    }

    boolean revoke(Predicate<ApiKey> which) {
        return keys.values().removeIf(which);
    }
}
