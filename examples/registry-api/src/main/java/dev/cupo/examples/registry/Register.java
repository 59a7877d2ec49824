package dev.cupo.examples.registry;

import dev.cupo.servlet.ServletCupo;
import jakarta.servlet.ServletContext;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stands in for the courts that keep the register. One of them is slow, and one file is in an archive. */
final class Register {
    private static final Organization SLOW = new Organization("HRB2002", "Schnecke Logistik GmbH", "Jonas Beispiel");
    private static final Organization ARCHIVED = new Organization("HRB3003", "Alte Weberei AG", "Erika Muster");
    private static final List<Organization> ALL =
            List.of(new Organization("HRB1001", "Muster Maschinen GmbH", "Erika Muster"), SLOW, ARCHIVED);

    private static final Duration SLOW_ANSWER = Duration.ofSeconds(3);
    private static final Duration RETRIEVAL = Duration.ofSeconds(30);
    private static final Duration LOAN = Duration.ofMinutes(5);

    /** When the archived file reaches, or last reached, the court's desk. */
    private static Instant retrieved = Instant.MIN;

    private final InstantSource clock;

    Register(ServletContext context) {
        clock = ServletCupo.of(context).clock();
    }

    static Stream<Organization> entries() {
        return ALL.stream();
    }

    static Organization entry(@Nullable String number) {
        return ApiError.found(entries()
                .filter(entry -> entry.number().equals(number))
                .findAny()
                .orElse(null));
    }

    /** Asks the court for a file, and says when it can be read. */
    Instant order(Organization organization) {
        Instant now = clock.instant();
        if (organization.equals(ARCHIVED)) {
            return retrieve(now);
        }
        return organization.equals(SLOW) ? now.plus(SLOW_ANSWER) : now;
    }

    private static synchronized Instant retrieve(Instant now) {
        if (now.isAfter(retrieved.plus(LOAN))) {
            retrieved = now.plus(RETRIEVAL);
        }
        return retrieved;
    }

    boolean hasCome(Instant moment) {
        return !clock.instant().isBefore(moment);
    }

    /** Waits for the court's file, unless that would take too long: then it fails as the caller says. */
    Organization fetch(@Nullable String number, Function<Duration, ApiError> timeout) throws InterruptedException {
        Organization organization = entry(number);
        Instant ready = order(organization);
        Duration wait = Duration.between(clock.instant(), ready);
        if (wait.compareTo(SLOW_ANSWER) > 0) {
            throw timeout.apply(wait);
        }
        while (!hasCome(ready)) {
            Thread.sleep(10);
        }
        return organization;
    }
}
