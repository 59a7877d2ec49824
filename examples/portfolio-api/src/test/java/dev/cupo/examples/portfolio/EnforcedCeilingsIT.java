package dev.cupo.examples.portfolio;

import static dev.cupo.examples.portfolio.Replies.assertError;
import static dev.cupo.examples.portfolio.Replies.assertRefused;
import static dev.cupo.examples.portfolio.Replies.assertShows;

import dev.cupo.examples.portfolio.Tenant.Caller;
import dev.cupo.examples.testkit.Deployment;
import dev.cupo.examples.testkit.Reply;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The API with the company and portfolio limits promoted, each by one property. */
class EnforcedCeilingsIT {
    @AutoClose
    private static final Deployment API =
            Deployment.start(Map.of("company.mode", "enforce", "portfolio.mode", "enforce"));

    private static final Duration MINUTE = Duration.ofMinutes(1);

    private final Tenant tenant = new Tenant(API, "FREE");
    private final String first = tenant.company();

    @Test
    void line3_aCompanysMinuteIsTheSumOfItsKeys() {
        spend(tenant, first, 20);

        Reply refusal = tenant.key(first).read();

        assertRefused(refusal, "company_rate_limit_exceeded");
        assertShows(refusal, 20, 0);
        API.clock().advance(Duration.ofSeconds(refusal.number("Retry-After")));
        spend(tenant, first, 20);
    }

    @Test
    void line3_aCompanysMonthIsTheSumOfItsKeysAndIsReportedAfterItsMinute() {
        for (int minute = 0; minute < 8; minute++) {
            API.clock().advance(MINUTE);
            spend(tenant, first, 20);
        }
        assertRefused(tenant.key(first).read(), "company_rate_limit_exceeded");

        API.clock().advance(MINUTE);
        assertRefused(tenant.key(first).read(), "company_monthly_quota_exceeded");
    }

    @Test
    void line8_theKeyIsReportedBeforeTheCompanyAndTheCompanyBeforeThePortfolio() {
        String second = tenant.company();
        Caller key = tenant.key(first);
        key.spend(10);
        spend(tenant, first, 10);
        spend(tenant, second, 10);

        assertRefused(key.read(), "rate_limit_exceeded");
        assertRefused(tenant.key(first).read(), "company_rate_limit_exceeded");
        assertRefused(tenant.key(second).read(), "portfolio_rate_limit_exceeded");
    }

    @Test
    void line8_aKeysMonthIsReportedBeforeTheCompanysMinute() {
        Caller key = tenant.key(first);
        for (int minute = 0; minute < 10; minute++) {
            key.spend(10);
            API.clock().advance(MINUTE);
        }
        spend(tenant, first, 20);

        assertRefused(key.read(), "monthly_quota_exceeded");
    }

    @Test
    void line4_onlyTwoRealNifsMakeAPortfolioAndTheAnswerIsKeptForAMinute() {
        tenant.company("SANDBOX");
        String dormant = tenant.company("ARCHIVED");
        tenant.key(first).spend(1);
        API.clock().advance(Duration.ofSeconds(59));

        tenant.own(dormant, "REAL");
        spend(tenant, first, 19);
        spend(tenant, dormant, 20);

        API.clock().advance(MINUTE);
        spendTheBand(tenant, first, dormant);
    }

    @ParameterizedTest(name = "{0} with {3} NIFs")
    @CsvSource({"FREE, 30, 5, 3", "FREE, 30, 5, 12", "STARTER, 90, 15, 3"})
    void line5_aNifBelowItsFloorPassesWhenTheBandIsSpent(String plan, int band, int floor, int nifs) {
        tenant.subscribe(plan, null);
        List<String> others = Stream.generate(tenant::company).limit(nifs - 1).toList();
        spend(tenant, first, band / 3 * 2);
        spend(tenant, others.get(0), band / 3);
        assertShows(tenant.key(others.get(0)).read(), band, 0);

        Caller quiet = tenant.key(others.get(1));
        quiet.spend(floor);

        assertRefused(quiet.read(), "portfolio_rate_limit_exceeded");
    }

    @Test
    void line5_thePortfoliosMonthHasNoFloorAndGrowsWithTheTierOnly() {
        String second = tenant.company();
        for (int minute = 0; minute < 8; minute++) {
            spend(tenant, first, 15);
            spend(tenant, second, 15);
            API.clock().advance(MINUTE);
        }

        Caller unused = tenant.key(tenant.company());
        assertRefused(unused.read(), "portfolio_monthly_quota_exceeded");

        tenant.subscribe("STARTER", null);
        unused.spend(1);
    }

    @Test
    void line6_aDelegatedNifCountsInTheCallersPortfolioAndInItsOwnFloorButNotInItsOwners() {
        Tenant owner = new Tenant(API, "FREE");
        String managed = owner.company("REAL", tenant);
        String second = tenant.company();
        Caller manager = tenant.key(second).on(managed);
        manager.spend(3);
        spend(tenant, first, 20);
        spend(tenant, second, 7);
        assertRefused(tenant.key(second).read(), "portfolio_rate_limit_exceeded");

        manager.spend(2);
        assertRefused(manager.read(), "portfolio_rate_limit_exceeded");

        spendTheBand(owner, managed, owner.company());
    }

    @Test
    void line6_aTransferredNifCountsInItsNewAccount() {
        String second = tenant.company();
        String moving = tenant.company();
        Tenant buyer = new Tenant(API, "FREE");
        String buyersOwn = buyer.company();

        buyer.own(moving, "REAL");

        spendTheBand(buyer, moving, buyersOwn);
        spendTheBand(tenant, first, second);
    }

    @Test
    void line6_aStrangersNifOpensNoFloor() {
        String second = tenant.company();
        spendTheBand(tenant, first, second);

        assertRefused(tenant.key(second).on("invented").read(), "portfolio_rate_limit_exceeded");
    }

    @Test
    void line7_testKeysSpendTheirOwnQuotaAndSkipTheCeilings() {
        String second = tenant.company();
        String sandbox = tenant.company("SANDBOX");
        spend(tenant, sandbox, 40);
        spendTheBand(tenant, first, second);

        Caller test = tenant.key(sandbox);
        test.spend(10);

        assertRefused(test.read(), "rate_limit_exceeded");
        assertError(tenant.key(sandbox).on(first).read(), 404, "not_found");
    }

    /** Shows that the account has exactly its free band of 30 left. */
    private static void spendTheBand(Tenant account, String nif, String otherNif) {
        spend(account, nif, 20);
        spend(account, otherNif, 10);
        assertRefused(account.key(otherNif).read(), "portfolio_rate_limit_exceeded");
    }

    /** Spreads the requests over new keys, so that no key's own limit refuses. */
    private static void spend(Tenant account, String nif, int requests) {
        for (int left = requests; left > 0; left -= 10) {
            account.key(nif).spend(Math.min(left, 10));
        }
    }
}
