package dev.cupo;

import dev.cupo.ledger.Terms;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Policy;
import dev.cupo.policy.Vocabulary;
import dev.cupo.store.spi.Secrets;
import dev.cupo.store.spi.StoreContext;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses a caller's terms among those compiled for a limit. Of several that a caller qualifies for, the lowest wins. */
final class Tariff {
    /** Terms, and when they end. */
    private record Grant(Terms terms, @Nullable Instant until) {}

    /** The grants for the values of one fact. Those that clients send are listed under their HMAC if overridden. */
    private record Table(
            Fact fact, Map<String, Grant> grants, @Nullable Secrets secrets) {}

    /** The most that any value of one fact is granted. */
    private record Ceiling(Fact fact, Terms terms) {}

    /** No end is the least that is still something, so that one unlimited plan opens nothing to strangers. */
    private static final Comparator<Terms> WIDTH =
            Comparator.comparingLong(terms -> terms.quota() == Terms.UNLIMITED ? 1 : 2 * terms.quota());

    private final Terms base;
    private final InstantSource clock;

    /** Overrides, then facts other than the tier, then the tier: the first rank with a match decides. */
    private final Table[][] ranks;

    private final List<Ceiling> ceilings;
    final boolean isFlat;

    private Tariff(Terms base, InstantSource clock, List<List<Table>> ranks) {
        this.base = base;
        this.clock = clock;
        this.ranks = ranks.stream()
                .filter(rank -> !rank.isEmpty())
                .map(rank -> rank.toArray(Table[]::new))
                .toArray(Table[][]::new);
        this.ceilings =
                ranks.stream().flatMap(List::stream).flatMap(Tariff::ceiling).toList();
        this.isFlat = this.ranks.length == 0;
    }

    private static Stream<Ceiling> ceiling(Table table) {
        return table.grants.values().stream()
                .map(Grant::terms)
                .max(WIDTH)
                .map(terms -> new Ceiling(table.fact, terms))
                .stream();
    }

    static Tariff of(
            Limit.Figure figure,
            List<QuotaOverride> overrides,
            LongFunction<Terms> terms,
            Policy policy,
            StoreContext context) {
        Map<String, Table> overridden = new LinkedHashMap<>();
        for (QuotaOverride override : overrides) {
            Secrets secrets = policy.vocabulary().isClientSent(override.fact()) ? context.secrets() : null;
            Table table = overridden.computeIfAbsent(
                    override.fact(), fact -> new Table(new Fact(fact, policy), new HashMap<>(), secrets));
            Grant grant = new Grant(terms.apply(Math.min(override.quota(), Terms.UNLIMITED)), override.until());
            List<String> values = QuotaOverride.isNetwork(override.fact(), override.value())
                    ? List.of(override.value())
                    : Vocabulary.spellings(override.fact(), override.value());
            values.forEach(value -> table.grants.put(value, grant));
        }
        List<Table> byOthers = new ArrayList<>();
        List<Table> byTier = new ArrayList<>();
        figure.byFact().forEach((fact, quotas) -> {
            Table table = new Table(new Fact(fact, policy), new HashMap<>(), null);
            quotas.forEach((value, quota) -> table.grants.put(value, new Grant(terms.apply(quota), null)));
            (fact.equals(Vocabulary.TIER) ? byTier : byOthers).add(table);
        });
        return new Tariff(
                terms.apply(figure.base()),
                context.clock(),
                List.of(List.copyOf(overridden.values()), byOthers, byTier));
    }

    Terms base() {
        return base;
    }

    Terms of(Facts facts) {
        return isFlat ? base : choose(facts);
    }

    /** The widest terms that the caller could have, if the facts that are absent were known. */
    Terms widest(Facts facts) {
        Terms widest = of(facts);
        if (widest.quota() == Terms.UNLIMITED) {
            return widest;
        }
        for (Ceiling ceiling : ceilings) {
            if (WIDTH.compare(ceiling.terms, widest) > 0 && ceiling.fact.read(facts) == null) {
                widest = ceiling.terms;
            }
        }
        return widest;
    }

    private Terms choose(Facts facts) {
        for (Table[] rank : ranks) {
            Terms lowest = null;
            for (Table table : rank) {
                Terms terms = granted(table, facts);
                if (terms != null && (lowest == null || terms.quota() < lowest.quota())) {
                    lowest = terms;
                }
            }
            if (lowest != null) {
                return lowest;
            }
        }
        return base;
    }

    private @Nullable Terms granted(Table table, Facts facts) {
        String value = table.fact.read(facts);
        if (value == null) {
            return null;
        }
        Terms terms = inForce(table.grants.get(table.secrets == null ? value : table.secrets.conceal(value)));
        return terms == null && table.fact.isAddress() ? inForce(table.grants.get(table.fact.network(value))) : terms;
    }

    private @Nullable Terms inForce(@Nullable Grant grant) {
        return grant == null || (grant.until != null && !clock.instant().isBefore(grant.until)) ? null : grant.terms;
    }
}
