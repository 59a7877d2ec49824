package dev.cupo;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Book;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Keys;
import dev.cupo.ledger.Meter;
import dev.cupo.ledger.Terms;
import dev.cupo.ledger.Terms.Charging;
import dev.cupo.ledger.Terms.Role;
import dev.cupo.limit.Limit;
import dev.cupo.limit.Limit.Mode;
import dev.cupo.policy.Policy;
import dev.cupo.policy.Vocabulary;
import dev.cupo.store.spi.Store;
import dev.cupo.store.spi.StoreContext;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A limit, compiled: it turns the facts of a request into the entries of a step. */
final class Rule {
    /** In the place of a cost: whatever the limit's own {@code cost} says. */
    static final long OWN_COST = 0;

    private static final long BAD_NUMBER = -1;

    /** The order of the entries in every step. It is the same in every version of the policy. */
    static final Comparator<Rule> ORDER = (one, other) -> one.limit.name().compareTo(other.limit.name());

    private record Floor(Fact key, Tariff tariff) {}

    final Limit limit;
    final Store store;

    /** Its place in each {@link Tally}. */
    final int row;

    private final Policy policy;
    private final StoreContext context;
    private final Book book;
    private final boolean off;

    /** Whether time brings no unit back, as with slots in this process, which spares a release the clock. */
    private final boolean isTimeless;

    private final Applicability applicability;
    private final Keying keying;
    private final @Nullable Fact costFact;
    private final @Nullable Fact usedFrom;
    private final @Nullable Floor floor;

    /** The key, if it is one fact and the limit is plain, as most are: unconditional, with a fixed cost and no floor. */
    final @Nullable Fact soleKey;

    private volatile Tariff tariff;

    Rule(Limit limit, Policy policy, Store store, StoreContext context, int row) {
        this.limit = limit;
        this.policy = policy;
        this.store = store;
        this.context = context;
        this.row = row;
        this.off = limit.mode() == Mode.OFF;
        this.isTimeless = !limit.kind().isRate() && !store.isRemote();
        this.applicability = new Applicability(limit.scope(), policy);
        this.keying = new Keying(limit.scope(), policy);
        this.costFact = fact(limit.counting().costFact(), policy);
        this.usedFrom = fact(limit.usedFrom(), policy);
        this.book = open(limit.scope().key());
        this.floor = floor(limit.floor());
        boolean plain = !off && applicability.isAlways() && costFact == null && usedFrom == null && floor == null;
        this.soleKey = plain ? keying.soleFact() : null;
        this.tariff = tariff(List.of());
    }

    static Rule of(Entry entry) {
        return (Rule) entry.terms().owner();
    }

    private static @Nullable Fact fact(@Nullable String name, Policy policy) {
        return name == null ? null : new Fact(name, policy);
    }

    private Book open(List<String> key) {
        boolean secret = key.stream().anyMatch(policy.vocabulary()::isClientSent);
        return store.open(
                new Meter(limit.name(), limit.kind(), limit.period(), limit.zone(), key, secret, limit.ban()));
    }

    /** Its own book and, if it has a floor, that of the reserves. */
    Stream<Book> books() {
        return floor == null
                ? Stream.of(book)
                : Stream.of(book, floor.tariff.base().book());
    }

    private @Nullable Floor floor(Limit.@Nullable Floor declared) {
        if (declared == null) {
            return null;
        }
        Book reserves = open(Stream.concat(limit.scope().key().stream(), Stream.of(declared.key()))
                .toList());
        LongFunction<Terms> terms = units -> terms(reserves, units, units, Role.RESERVE);
        return new Floor(
                new Fact(declared.key(), policy), Tariff.of(declared.units(), List.of(), terms, policy, context));
    }

    private Tariff tariff(List<QuotaOverride> overrides) {
        Role role = limit.mode() == Mode.ENFORCE ? Role.ENFORCED : Role.OBSERVED;
        Long burst = limit.burst();
        LongFunction<Terms> terms = quota ->
                terms(book, quota, burst == null || quota == 0 || quota == Terms.UNLIMITED ? quota : burst, role);
        return Tariff.of(limit.quota(), overrides, terms, policy, context);
    }

    private Terms terms(Book ledgers, long quota, long depth, Role role) {
        Limit.Counting counting = limit.counting();
        Charging charging = counting.attempts()
                ? Charging.ALWAYS
                : counting.chargeAfter() || usedFrom != null ? Charging.NEVER : Charging.IF_ADMITTED;
        return new Terms(
                this,
                ledgers,
                ledgers.meter(),
                quota,
                depth,
                counting.cost(),
                role,
                charging,
                limit.ban().toMillis(),
                limit.lease().toMillis(),
                limit.onFailure(),
                false);
    }

    /** Replaces the overrides in force. */
    void apply(List<QuotaOverride> overrides) {
        tariff = tariff(limit.overridable() ? overrides : List.of());
    }

    /** Puts this limit's entries for a request before {@code next}, and returns the head of the chain. */
    @Nullable
    Entry prepend(Facts facts, long cost, @Nullable Entry next) {
        Object key = soleKey == null || cost != OWN_COST ? null : soleKey.readKey(facts);
        if (key == null) {
            return prependElaborate(facts, cost, next);
        }
        Terms terms = tariff.of(facts); // Before the allocation, whose stores then need no write barrier.
        return new Entry(terms, key, next);
    }

    private @Nullable Entry prependElaborate(Facts facts, long cost, @Nullable Entry next) {
        Object key = off || !applicability.holds(facts) ? null : keying.of(facts);
        if (key == null) {
            return next;
        }
        Terms terms = tariff.of(facts);
        if (key instanceof Objection) {
            return new Entry(terms, key, next);
        }
        long units = cost != OWN_COST ? cost : costFact == null ? terms.cost() : number(costFact.read(facts), 1);
        if (units <= 0) {
            String source = cost == OWN_COST && costFact != null ? costFact.name() : "cost";
            return new Entry(terms, new Objection(Standing.Reason.BAD_COST, source), next);
        }
        if (usedFrom == null) {
            // A quota of 0 refuses everything, floor or no floor.
            return new Entry(
                    terms.withCost(units), key, terms.quota() == 0 ? next : withReserve(facts, key, units, next));
        }
        long used = number(usedFrom.read(facts), BAD_NUMBER);
        if (used == BAD_NUMBER) {
            return new Entry(terms, new Objection(Standing.Reason.MISSING_FACT, usedFrom.name()), next);
        }
        Entry entry = new Entry(terms.withCost(units), key, next);
        entry.report(terms.depth() - used, Entry.NEVER, Entry.NO_RECEIPT);
        return entry;
    }

    private @Nullable Entry withReserve(Facts facts, Object key, long cost, @Nullable Entry next) {
        Floor reserves = floor;
        if (reserves == null) {
            return next;
        }
        Object member = reserves.key.readKey(facts);
        return member == null
                ? next
                : new Entry(reserves.tariff.of(facts).withCost(cost), Keys.join(key, member), next);
    }

    /** A whole number that is not negative, capped where it fits no quota; else {@link #BAD_NUMBER}. */
    private static long number(@Nullable String text, long ifAbsent) {
        if (text == null) {
            return ifAbsent;
        }
        long number = 0;
        for (int i = 0; i < text.length(); i++) {
            char digit = text.charAt(i);
            if (digit < '0' || digit > '9') {
                return BAD_NUMBER;
            }
            number = Math.min(number * 10 + (digit - '0'), Terms.MAX_COST);
        }
        return number;
    }

    /** The entry of a CORS preflight, which carries no credentials: one unit of a rate's separate allowance. */
    @Nullable
    Entry preflight(Facts facts) {
        Object key = off || !limit.kind().isRate() || !applicability.holds(facts) ? null : keying.of(facts);
        if (key == null) {
            return null;
        }
        Object owner = key instanceof Objection ? keying.byAddress(facts) : key;
        return new Entry(tariff.widest(facts).withCost(1), Keys.preflight(owner), null);
    }

    /**
     * The entries that name a caller's ledgers, for an amendment, whatever the limit's mode and conditions.
     *
     * @throws IllegalArgumentException if the facts do not say who the caller is
     */
    List<Entry> ledgersOf(Facts facts, long units) {
        Object key = keying.of(facts);
        if (key == null) {
            return List.of();
        }
        if (key instanceof Objection || (Keys.isAddress(key) && facts.get(Vocabulary.IP) == null)) {
            throw unknownCaller();
        }
        return new Entry(tariff.of(facts).withCost(units), key, withReserve(facts, key, units, null)).chain();
    }

    IllegalArgumentException unknownCaller() {
        return new IllegalArgumentException("The limit " + limit.name() + " needs the facts "
                + limit.scope().key());
    }

    boolean isRuledOut(Facts facts) {
        return applicability.isRuledOut(facts);
    }

    /** Whether each entry that it makes goes to the store. */
    boolean isAlwaysStored() {
        return usedFrom == null && costFact == null && limit.scope().ifMissing() != Limit.IfMissing.REJECT;
    }

    /** Whether the entry needs no store: its usage is a fact, or it is an objection. */
    boolean isUnstored(Entry entry) {
        return usedFrom != null || entry.key() instanceof Objection;
    }

    void amend(Amendment amendment, Entry entry) {
        store.amend(amendment, entry, Entry.NO_RECEIPT, now());
    }

    void refund(Entry entry, long receipt, long takenAt) {
        store.amend(Amendment.REFUND, entry, receipt, isTimeless ? takenAt : now());
    }

    long now() {
        return context.clock().millis();
    }

    Terms termsOf(Facts facts) {
        return tariff.of(facts);
    }

    /** The terms, if they are the same for every caller until overrides are next applied. */
    @Nullable
    Terms flatTerms() {
        Tariff current = tariff;
        return current.isFlat ? current.base() : null;
    }

    Terms baseTerms() {
        return tariff.base();
    }

    String storedKey(Entry entry) {
        return entry.key() instanceof Objection ? "" : context.secrets().storedKey(book.meter(), entry.key());
    }
}
