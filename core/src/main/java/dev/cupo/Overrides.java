package dev.cupo;

import dev.cupo.AuditEntry.Action;
import dev.cupo.policy.Policy;
import dev.cupo.policy.Values;
import dev.cupo.policy.Vocabulary;
import dev.cupo.store.StoreException;
import dev.cupo.store.spi.Records;
import dev.cupo.store.spi.StoreContext;
import dev.cupo.store.spi.StoreOptions;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the {@link Register} in a store, and this server's copy of it up to date. */
final class Overrides {
    private static final System.Logger LOG = System.getLogger("dev.cupo");
    private static final String RECORD = "overrides";

    /** A change writes the whole register, so the trail is bounded. The log has every entry. */
    private static final int LONGEST_TRAIL = 1000;

    private static final int ATTEMPTS = 100;
    private static final Duration POLL = Duration.ofSeconds(2);

    private final Records records;
    private final StoreContext context;
    private final InstantSource clock;
    private final Runnable onChange;
    private final Lock lock = new ReentrantLock();
    private byte @Nullable [] stored;
    private byte @Nullable [] unreadable;
    private volatile Register register = Register.EMPTY;

    Overrides(Records records, StoreContext context, Runnable onChange) {
        this.records = records;
        this.context = context;
        this.clock = context.clock();
        this.onChange = onChange;
    }

    /** Reads what is stored, and goes on reading it if other servers can change it. */
    void start() {
        if (context.options().location().equals(StoreOptions.MEMORY)) {
            refresh();
        } else {
            poll();
            context.background().every(POLL, "overrides", this::poll);
        }
    }

    private void poll() {
        try {
            refresh();
        } catch (StoreException e) {
            LOG.log(Level.DEBUG, "The overrides stay as they are until the store answers", e);
        }
    }

    List<QuotaOverride> inForce() {
        Instant now = clock.instant();
        return register.overrides().stream()
                .filter(override -> override.isInForce(now))
                .toList();
    }

    List<AuditEntry> trail() {
        return register.trail();
    }

    /** Takes up what other servers have changed. */
    private void refresh() {
        lock.lock();
        try {
            adopt(records.get(RECORD, clock.millis()));
        } finally {
            lock.unlock();
        }
    }

    private void adopt(byte @Nullable [] bytes) {
        if (!Arrays.equals(bytes, stored)) {
            register = read(bytes);
            stored = bytes;
            onChange.run();
        }
    }

    /** A record that cannot be read is no outage, so nothing else would tell of it. */
    private Register read(byte @Nullable [] bytes) {
        try {
            return Register.of(bytes);
        } catch (StoreException e) {
            if (!Arrays.equals(bytes, unreadable)) {
                unreadable = bytes;
                LOG.log(Level.WARNING, e.getMessage());
            }
            throw e;
        }
    }

    void set(QuotaOverride asked, Policy policy) {
        if (!policy.limit(asked.limit()).overridable()) {
            throw new IllegalArgumentException("The limit " + asked.limit() + " is not overridable");
        }
        if (!asked.isInForce(clock.instant())) {
            throw new IllegalArgumentException("The override would end at " + asked.until() + ", which is past");
        }
        String fact = policy.vocabulary().fact(asked.fact());
        String value = storedValue(fact, asked.value(), policy);
        store(new QuotaOverride(asked.limit(), fact, value, asked.quota(), asked.who(), asked.why(), asked.until()));
    }

    String storedValue(String fact, String value, Policy policy) {
        if (QuotaOverride.isNetwork(fact, value)) {
            int slash = value.indexOf('/');
            String network = new Fact(fact, policy).network(value.substring(0, slash));
            Values.require(
                    network.endsWith(value.substring(slash)),
                    "Expected one address, or an IPv6 network as it is counted, with /" + policy.ipv6Prefix() + ".");
            return network;
        }
        return policy.vocabulary().isClientSent(fact)
                ? context.secrets().conceal(value)
                : Vocabulary.spellings(fact, value).get(0);
    }

    private void store(QuotaOverride override) {
        String detail = (override.quota() == QuotaOverride.UNLIMITED ? "unlimited" : override.quota())
                + (override.until() == null ? "" : " until " + override.until());
        String subject = override.fact() + "=" + override.value();
        change(
                entry(Action.SET_OVERRIDE, override.limit(), subject, detail, override.who(), override.why()),
                overrides -> {
                    overrides.removeIf(earlier -> earlier.isFor(override.limit(), override.fact(), override.value()));
                    return overrides.add(override);
                });
    }

    boolean remove(String limit, String fact, String value, String who, String why) {
        return change(
                entry(Action.REMOVE_OVERRIDE, limit, fact + "=" + value, "", who, why),
                overrides -> overrides.removeIf(override -> override.isFor(limit, fact, value)));
    }

    void note(Action action, String limit, String subject, String who, String why) {
        change(entry(action, limit, subject, "", who, why), overrides -> true);
    }

    private AuditEntry entry(Action action, String limit, String subject, String detail, String who, String why) {
        QuotaOverride.requireText("who", who);
        QuotaOverride.requireText("why", why);
        return new AuditEntry(clock.instant(), action, limit, subject, detail, who, why);
    }

    /** Stores an edit of the overrides with its audit entry, unless the edit says that it did nothing. */
    private boolean change(AuditEntry entry, Predicate<List<QuotaOverride>> edit) {
        lock.lock();
        try {
            for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
                refresh();
                List<QuotaOverride> overrides = new ArrayList<>(inForce());
                if (!edit.test(overrides)) {
                    return false;
                }
                List<AuditEntry> trail = Stream.concat(Stream.of(entry), trail().stream())
                        .limit(LONGEST_TRAIL)
                        .toList();
                byte[] bytes = new Register(overrides, trail).toBytes();
                if (records.replace(RECORD, stored, bytes, Records.FOREVER, clock.millis())) {
                    adopt(bytes);
                    LOG.log(Level.INFO, entry.toString().replaceAll("\\p{Cntrl}", " "));
                    return true;
                }
            }
            throw new StoreException("Other servers keep changing the overrides. Try again.", null);
        } finally {
            lock.unlock();
        }
    }
}
