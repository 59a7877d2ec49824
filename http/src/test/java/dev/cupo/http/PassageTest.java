package dev.cupo.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cupo.Facts;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PassageTest {
    private static final String BROAD_AND_NARROW = """
            cupo.limit.broad.rate = 3/minute
            cupo.limit.broad.paths = /*
            cupo.limit.narrow.rate = 1/minute
            cupo.limit.narrow.paths = none
            """;
    private static final String BY_USER = """
            cupo.limit.user.rate = 2/minute
            cupo.limit.user.paths = /*
            cupo.limit.user.key = principal
            """;

    @RegisterExtension
    final Site site = new Site();

    @Test
    void aLaterRefusalGivesBackWhatAnEarlierStageTook() {
        site.deploy(BROAD_AND_NARROW);

        assertThat(site.statuses(3, () -> site.get("/").as("ana", "narrow"))).containsExactly(200, 429, 429);
        assertThat(site.statuses(3, () -> site.get("/").handledBy(admission -> admission.require("narrow"))))
                .containsOnly(429);
        assertThat(site.statuses(3, () -> site.get("/"))).containsExactly(200, 200, 429);
    }

    @Test
    void attemptsAreNotGivenBack() {
        site.deploy(BROAD_AND_NARROW + "cupo.limit.broad.count = attempts");
        site.statuses(3, () -> site.get("/").as("ana", "narrow"));

        assertThat(site.get("/").send().status).isEqualTo(429);
    }

    @Test
    void aLimitThatEveryStageNamesIsChargedOnce() {
        site.deploy(BROAD_AND_NARROW);

        assertThat(site.statuses(
                        4,
                        () -> site.get("/")
                                .as("ana", "broad", "broad")
                                .handledBy(admission -> admission.require("broad"))))
                .containsExactly(200, 200, 200, 429);
    }

    @Test
    void aChargeMovesToTheKeyThatAuthenticationReveals() {
        site.deploy(BY_USER);

        assertThat(site.statuses(3, () -> site.get("/").as("ana"))).containsExactly(200, 200, 429);
        assertThat(site.statuses(3, () -> site.get("/").as("eva"))).containsExactly(200, 200, 429);
        assertThat(site.statuses(3, () -> site.get("/").as(null))).containsExactly(200, 200, 429);
    }

    @Test
    void strangersAtAUsersAddressAreRefusedAndTheUserIsNot() {
        site.deploy(BY_USER);

        assertThat(site.statuses(3, () -> site.get("/").announced().answered(401)))
                .containsExactly(401, 401, 429);
        assertThat(site.statuses(3, () -> site.get("/").announced().as("ana"))).containsExactly(200, 200, 429);
    }

    @Test
    void preflightsSpendTheirOwnAllowanceAndNoSlot() {
        site.deploy(BROAD_AND_NARROW + """
                cupo.limit.slots.concurrent = 0
                cupo.limit.slots.paths = OPTIONS /*
                """);
        Supplier<Call> preflight = () -> site.call("OPTIONS", "/")
                .with("Origin", "https://app.example")
                .with("Access-Control-Request-Method", "GET");

        assertThat(site.statuses(4, preflight)).containsExactly(200, 200, 200, 429);
        assertThat(site.statuses(3, () -> site.get("/"))).containsOnly(200);
    }

    @Test
    void codeCanRequireACostUnderItsOwnFacts() {
        site.deploy(BROAD_AND_NARROW.replace("3/", "99/").replace("1/minute", "5/minute")
                + "cupo.facts = document\ncupo.limit.narrow.key = document");

        assertThat(Stream.of("a", "a", "b")
                        .map(document -> site.get("/")
                                .handledBy(admission -> admission.require(3, Facts.of("document", document), "narrow"))
                                .send()
                                .status))
                .containsExactly(200, 429, 200);
        assertThat(site.get("/")
                        .handledBy(admission -> admission.require(0, "narrow"))
                        .send()
                        .status)
                .isEqualTo(400);
    }

    @Test
    void aCaughtRefusalIsJudgedAgainWhenTheApplicationAsksAgain() {
        site.deploy(BROAD_AND_NARROW.replace("1/minute", "0/minute"));

        Call call = site.get("/").handledBy(admission -> {
            assertThatThrownBy(() -> admission.require("narrow")).isInstanceOf(RefusedException.class);
            admission.require("narrow");
        });

        assertThat(call.send().status).isEqualTo(429);
    }

    @Test
    void refundUndoesOneRequestAndResetAll() {
        site.deploy(BROAD_AND_NARROW);
        site.get("/").send();

        assertThat(site.get("/")
                        .handledBy(admission -> admission.refund("broad"))
                        .send()
                        .rateHeaders("X-RateLimit-"))
                .startsWith("3 2 ");
        site.get("/").handledBy(admission -> admission.reset("broad")).send();
        assertThat(site.statuses(4, () -> site.get("/"))).containsExactly(200, 200, 200, 429);
    }

    @Test
    void aSlotIsHeldUntilTheRequestIsSettledAndFreedOnce() {
        Gate gate = site.deploy("cupo.limit.slots.concurrent = 1\ncupo.limit.slots.paths = /*");
        Call open = site.get("/");
        Passage first = gate.open(open);
        Passage second = gate.open(open);
        assertThat(first.enter(open, limit -> true, Duty.ALL)).isEmpty();
        assertThat(site.get("/").send().response).containsEntry("Retry-After", "30");

        first.settle(200);
        assertThat(second.enter(open, limit -> true, Duty.ALL)).isEmpty();
        first.settle(200);

        assertThat(site.get("/").send().status).isEqualTo(429);
        assertThatThrownBy(() -> first.admission().require("slots")).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void anUnknownNameInCodeOffersTheNearest() {
        site.deploy(BROAD_AND_NARROW);

        assertThatThrownBy(site.get("/").handledBy(admission -> admission.require("narow"))::send)
                .hasMessageContaining("Did you mean narrow?");
    }

    @Test
    void aRequestThatIsServedAfterACaughtRefusalStillCounts() {
        site.deploy(BROAD_AND_NARROW.replace("1/minute", "0/minute"));

        assertThat(site.statuses(4, () -> site.get("/").handledBy(PassageTest::catchRefusal)))
                .containsExactly(200, 200, 200, 429);
    }

    @Test
    void aCaughtRefusalThatIsAnsweredWithAnErrorGivesBackAsAnyOther() {
        site.deploy(BROAD_AND_NARROW.replace("1/minute", "0/minute"));

        assertThat(site.statuses(4, () -> site.get("/").answered(402).handledBy(PassageTest::catchRefusal)))
                .containsOnly(402);
    }

    private static void catchRefusal(Admission admission) {
        assertThatThrownBy(() -> admission.require("narrow")).isInstanceOf(RefusedException.class);
    }

    @Test
    void aRefusalByCodeDoesNotWaitForTheUnitThatItGivesBack() {
        site.deploy("""
                cupo.headers = ietf-10
                cupo.limit.broad.rate = 2/hour
                cupo.limit.broad.paths = /*
                cupo.limit.narrow.rate = 1/minute
                cupo.limit.narrow.paths = none
                """);
        Supplier<Call> call = () -> site.get("/").handledBy(admission -> admission.require("narrow"));
        call.get().send();

        assertThat(call.get().send().response)
                .containsEntry("Retry-After", "60")
                .containsEntry("RateLimit", "\"narrow\";r=0;t=60, \"broad\";r=1;t=3600");
    }

    @Test
    void anAnnotationMovesTheChargeFromTheContainersPrincipalToItsOwn() {
        site.deploy(BY_USER);
        site.get("/").loggedInAs("gateway").as("ana", "user").send();

        assertThat(site.statuses(2, () -> site.get("/").as("ana"))).containsExactly(200, 429);
        assertThat(site.statuses(3, () -> site.get("/").loggedInAs("gateway"))).containsExactly(200, 200, 429);
    }

    @Test
    void everyStageReadsAPathVariableFromTheLimitsOwnPattern() {
        site.deploy("""
                cupo.limit.companies.rate = 9/minute
                cupo.limit.companies.paths = /companies/{id}/*
                cupo.limit.documents.rate = 9/minute
                cupo.limit.documents.paths = /companies/*/documents/{id}
                cupo.limit.documents.key = path:id
                """);

        site.get("/companies/acme/documents/d1")
                .as("ana", "documents")
                .handledBy(admission -> {
                    admission.require("documents");
                    assertThat(admission.standings()).hasSize(2);
                })
                .send();
    }
}
