package dev.cupo.suite.beans;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.Reply;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BeansIT extends BeansTestCase {
    static final String POLICY = """
            cupo.namespace = beans
            cupo.facts = company, tier
            cupo.store.timeout = 5s
            cupo.limit.plans.rate = 1/minute
            cupo.limit.plans.paths = /api/desk/plain/plans
            cupo.limit.plans.key = company
            cupo.limit.plans.quota.tier.pro = 2
            cupo.limit.heard.like = plans
            cupo.limit.heard.paths = /api/desk/plain/heard
            cupo.limit.trial.like = heard
            cupo.limit.trial.mode = shadow
            cupo.limit.remote.rate = 100/minute
            cupo.limit.remote.paths = /api/desk/plain/remote
            cupo.limit.jobs.rate = 2/minute
            cupo.limit.jobs.paths = none
            cupo.limit.pages.rate = 10/minute
            cupo.limit.pages.paths = none
            cupo.limit.mail.rate = 2/minute
            cupo.limit.overridden.like = jobs
            cupo.limit.overridden.rate = 1/minute
            cupo.limit.from-environment.like = jobs
            cupo.limit.from-environment.rate = 1/minute
            """;

    static final String MICROPROFILE = """
            figure=7
            cupo.limit.configured.rate=${figure}/minute
            cupo.limit.configured.paths=none
            cupo.limit.overridden.rate=5/minute
            %other.cupo.limit.of-another-profile.rate=1/minute
            """;

    private String text(String path) {
        Reply reply = client.get("/api" + path).send();
        assertThat(reply.status()).as(reply.toString()).isEqualTo(200);
        return reply.text();
    }

    private List<String> journal() {
        return client.get("/api/journal").send().text().lines().toList();
    }

    private Call plain(String name, String company) {
        return client.get("/api/desk/plain/" + name).header("X-Company", company);
    }

    @Test
    void injectedLimitersShareTheirLimitsCountersWithAStartupBean() {
        assertThat(text("/desk/jobs")).isEqualTo("1 true false");
    }

    @Test
    void theInjectedAdmissionIsTheRequestsAndItsRefusalLeavesAnEjb() {
        Call pages = client.get("/api/desk/pages?n=6").header("X-Company", "acme");
        Reply first = pages.send();

        assertThat(first.text()).isEqualTo("pro");
        assertThat(first.remaining()).isEqualTo(4);
        assertThat(pages.send().refusedBy()).isEqualTo("pages");
        assertThat(text("/desk/caught")).isEqualTo("pages 429");
    }

    @Test
    void beansAreTheResolverAndTheBodyStyle() {
        assertThat(plain("plans", "acme").statuses(3)).containsExactly(200, 200, 429);
        assertThat(plain("plans", "globex").statuses(2)).containsExactly(200, 429);
        assertThat(plain("plans", "globex").send().json().required("from").asString())
                .isEqualTo("beans");
    }

    @Test
    void aRefusalReachesTheListenerBeanAndEachObserverOnce() {
        assertThat(plain("heard", "globex").statuses(2)).containsExactly(200, 429);

        await().untilAsserted(() -> assertThat(journal())
                .containsOnlyOnce("listener heard", "refused heard globex", "later heard", "shadow trial"));
    }

    @Test
    void aStoresFailureAndRecoveryAreEvents() {
        Call remote = plain("remote", "acme");
        assertThat(remote.send().remaining()).isEqualTo(99);
        assertThat(redis.keys()).isNotEmpty();
        assertThat(journal()).noneMatch(line -> line.startsWith("failed"));

        redis.kill();
        assertThat(remote.statuses(2)).containsOnly(200);
        assertThat(journal()).containsOnlyOnce("failed " + redis.url());

        redis.restart();
        await().untilAsserted(() -> assertThat(journal()).containsOnlyOnce("recovered " + redis.url()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"cdi", "ejb"})
    void aResourceBehindAProxyIsChargedOnce(String resource) {
        Call call = client.get("/api/" + resource);

        assertThat(call.send().remaining()).isEqualTo(2);
        assertThat(call.statuses(2)).containsOnly(200);
        assertThat(call.send().refusedBy()).isEqualTo(resource);
    }

    @Test
    void aBeansLocatorIsLimitedByWhatItLeadsTo() {
        assertThat(client.get("/api/cdi/located/free").statuses(4)).containsOnly(200);
        assertThat(client.get("/api/cdi/located").statuses(2)).containsExactly(200, 429);
    }

    @Test
    void inARequestABeansMethodIsChargedOnceAndItsRefusalIsTheResponse() {
        Call acme = client.get("/api/desk/mail?for=acme");

        assertThat(acme.send().remaining()).isEqualTo(1);
        assertThat(acme.send().remaining()).isZero();
        Reply refused = acme.send();
        assertThat(refused.refusedBy()).isEqualTo("mail");
        assertThat(refused.header("Retry-After")).isEqualTo("60");
        assertThat(text("/desk/mail?for=globex")).isEqualTo("sent");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ejb", "thread"})
    void outsideARequestEachCallIsChargedByItsArguments(String thread) {
        assertThat(text("/desk/outside/mail?on=" + thread)).isEqualTo("ok, ok, mail 429 PT1M, ok");
    }

    @Test
    void aClassesLimitCanCountOnlyTheCallsThatReturn() {
        assertThat(text("/desk/outside/reports?on=thread")).isEqualTo("ArithmeticException, ok, reports 429 PT1M, ok");
    }

    @Test
    void aSlotIsHeldUntilTheReturnedStageCompletes() {
        assertThat(text("/desk/outside/exports?on=thread")).isEqualTo("ok, exports 429 PT30S, ok, ok, ok");
    }

    @Test
    void anEjbsRefusalIsNotWrapped() {
        assertThat(text("/desk/outside/ejb?on=ejb")).isEqualTo("ok, postings 429 PT1M");
    }

    @Test
    void aResourceThatCodeCallsIsLimitedToo() {
        assertThat(text("/desk/outside/resource?on=ejb")).isEqualTo("ok, ok, ok, ejb 429 PT1M");
    }

    @Test
    void outsideARequestThereIsNoAdmission() {
        assertThat(text("/desk/outside/admission?on=ejb")).isEqualTo("IllegalStateException");
    }

    @Test
    void microProfileConfigDeclaresAndOverridesLimits() {
        assertThat(text("/desk/quota/configured")).isEqualTo("7");
        assertThat(text("/desk/quota/overridden")).isEqualTo("5");
        assertThat(text("/desk/quota/from-environment")).isEqualTo("3");
    }

    @Test
    void backgroundWorkRunsOnTheServersThreads() {
        plain("plans", "acme").send();

        assertThat(text("/desk/threads").lines())
                .contains("managed cupo-reload")
                .allMatch(line -> line.startsWith("managed"));
    }

    @Test
    void theServersJmxHasTheCounts() {
        long before = Long.parseLong(text("/desk/allowed/plans"));
        plain("plans", "acme").statuses(3);

        assertThat(Long.parseLong(text("/desk/allowed/plans"))).isEqualTo(before + 2);
    }
}
