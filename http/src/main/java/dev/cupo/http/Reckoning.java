package dev.cupo.http;

import dev.cupo.Account;
import dev.cupo.Verdict;
import dev.cupo.errors.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How a request is being answered: its status, and the refusal if there is one. It keeps Cupo's headers true to those,
 * and in the end settles the account by them.
 */
final class Reckoning {
    private static final int OK = 200;
    private static final int FIRST_ERROR = 400;
    private static final String IDEMPOTENCY_STATUS = "Idempotency-Status";

    private final WebPolicy web;
    private final Account account;
    private final RequestFacts facts;

    /** Guards all of the request's state. Not a monitor, because a stage may wait for a store. */
    private final Lock lock = new ReentrantLock();

    private int status = OK;
    private @Nullable Verdict refusal;
    private @Nullable String idempotencyStatus;
    private boolean settled;

    Reckoning(WebPolicy web, Account account, RequestFacts facts) {
        this.web = web;
        this.account = account;
        this.facts = facts;
    }

    /** Puts a decision in the headers, and returns its refusal. */
    Optional<Reply> announce(Optional<Verdict> decision) {
        Verdict verdict = decision.orElse(null);
        refusal = verdict;
        if (verdict == null) {
            writeHeaders();
            return Optional.empty();
        }
        web.headers().remove(facts.exchange());
        if (idempotencyStatus != null) {
            facts.exchange().removeHeaders(List.of(IDEMPOTENCY_STATUS));
        }
        writeHeaders();
        return Optional.of(render(Refusals.describe(verdict)));
    }

    void announceIdempotency(String word) {
        idempotencyStatus = word;
        facts.exchange().setHeader(IDEMPOTENCY_STATUS, word);
    }

    void writeHeaders() {
        web.headers().write(facts.exchange(), account.shown(), refusal, status);
        if (refusal == null && idempotencyStatus != null) {
            announceIdempotency(idempotencyStatus);
        }
    }

    Reply render(Refusal refused) {
        return web.refusals().reply(refused, facts, web.headers().names());
    }

    /** Answers with an error that is no limit's refusal, so it counts as the application's own answer would. */
    Reply answer(Refusal error) {
        foresee(error.status());
        if (facts.tool() != null) {
            settle(error.status());
        }
        return render(error);
    }

    /** The refusal that stands: one that the application has not answered in its own way. */
    Optional<Refusal> refusal() {
        return read(() -> Optional.ofNullable(refusal)).map(Refusals::describe);
    }

    /** What a response with this HTTP status counts as; empty if it is Cupo's refusal. */
    OptionalInt countedAs(int httpStatus) {
        return read(() -> {
            boolean isTool = facts.tool() != null;
            return refusal != null && (isTool || httpStatus >= FIRST_ERROR)
                    ? OptionalInt.empty()
                    : OptionalInt.of(isTool && settled ? status : httpStatus);
        });
    }

    void foresee(int newStatus) {
        if (newStatus == status || settled) {
            return;
        }
        locked(() -> {
            status = newStatus;
            if (newStatus < FIRST_ERROR) {
                // The application caught any refusal, and answers in its own way.
                refusal = null;
            }
            upholdRefusal(newStatus);
            writeHeaders();
        });
    }

    void settle(int finalStatus) {
        locked(() -> {
            if (!settled) {
                settled = true;
                upholdRefusal(finalStatus);
                account.settle(finalStatus);
            }
        });
    }

    /** Ends a tool call whose result counts as this status, whatever the HTTP status is. */
    void settleTool(int resultStatus) {
        locked(() -> {
            if (!settled) {
                refusal = null;
                status = resultStatus;
                writeHeaders();
                settle(resultStatus);
            }
        });
    }

    boolean isSettled() {
        return settled;
    }

    /** Code may catch its refusal and serve the request, so only an error status gives back what it took before. */
    private void upholdRefusal(int answered) {
        if (refusal != null && answered >= FIRST_ERROR) {
            account.uphold();
        }
    }

    <T> T read(Supplier<T> state) {
        lock.lock();
        try {
            return state.get();
        } finally {
            lock.unlock();
        }
    }

    void locked(Runnable action) {
        lock.lock();
        try {
            action.run();
        } finally {
            lock.unlock();
        }
    }
}
