package dev.cupo.examples.documents;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** An invoice, on its way to the tax authority or back from it. */
final class Document {
    enum Status {
        PENDING,
        ACCEPTED,
        /** The authority does not know the buyer. It can be resubmitted with another. */
        REJECTED,
        /** The credit ran out before its turn. It can be retried. */
        FAILED
    }

    /** A document as clients see it, with one address in {@code mailedTo} for each time that it was sent. */
    public record View(String id, int number, String status, String buyer, long total, List<String> mailedTo) {
        boolean pending() {
            return status.equalsIgnoreCase(Status.PENDING.name());
        }
    }

    final String id = UUID.randomUUID().toString();

    private final int number;
    private final List<String> mailedTo = new ArrayList<>();
    private Draft draft;
    private Status status = Status.PENDING;

    Document(int number, Draft draft) {
        this.number = number;
        this.draft = draft;
    }

    synchronized Draft draft() {
        return draft;
    }

    synchronized boolean isPending() {
        return status == Status.PENDING;
    }

    synchronized void expect(Status expected) {
        if (status != expected) {
            throw new ApiError(
                    409, "invalid_state", "The document is " + word(status) + ", not " + word(expected) + ".");
        }
    }

    synchronized void reopen(Status from, Draft newDraft) {
        expect(from);
        draft = newDraft;
        status = Status.PENDING;
    }

    synchronized void finish(Status outcome) {
        status = outcome;
        if (outcome == Status.ACCEPTED) {
            mail(buyersAddress());
        }
        notifyAll();
    }

    synchronized String buyersAddress() {
        expect(Status.ACCEPTED);
        return Objects.requireNonNull(Acquirer.withTaxId(draft.buyer())).email();
    }

    /** The demo sends nothing, and only notes the address. */
    synchronized View mail(String address) {
        expect(Status.ACCEPTED);
        if (!address.contains("@")) {
            throw new ApiError(422, "invalid_address", "That is no email address.");
        }
        mailedTo.add(address);
        return view();
    }

    /** The document once it has finished, or as it is when the time is up. */
    synchronized View await(Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            while (isPending() && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return view();
    }

    synchronized View view() {
        return new View(id, number, word(status), draft.buyer(), draft.total(), List.copyOf(mailedTo));
    }

    private static String word(Status status) {
        return status.name().toLowerCase(Locale.ROOT);
    }
}
