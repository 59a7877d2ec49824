package dev.cupo.admin;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Response;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.catalina.authenticator.BasicAuthenticator;
import org.apache.tomcat.util.descriptor.web.LoginConfig;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConsoleTest {
    private static final String LIMITS = """
            cupo.limit.api.rate = 2/hour
            cupo.limit.api.paths = /api/*
            cupo.limit.api.key = company
            cupo.limit.api.quota.tier.pro = 5
            cupo.limit.trial.like = api
            cupo.limit.trial.rate = 1/hour
            cupo.limit.trial.mode = shadow
            cupo.limit.login.rate = 1/hour
            cupo.limit.login.paths = /login
            cupo.limit.login.key = bearer
            cupo.limit.login.ban = 1d
            cupo.publish.page = /limits
            """;
    private static final String WITH_TOKEN = LIMITS + "cupo.admin.token = " + App.TOKEN;
    private static final String MARKUP = "<img src=x onerror=\"window.injected=1\">";

    @AutoClose
    private static Chromium chromium;

    private final List<String> faults = new ArrayList<>();

    @TempDir
    Path folder;

    @AutoClose
    private App app;

    private Page page;

    @BeforeAll
    static void startChromium() {
        chromium = Chromium.start();
        PlaywrightAssertions.setDefaultAssertionTimeout(15_000);
    }

    @BeforeEach
    void start() {
        app = new App(folder, WITH_TOKEN, (tomcat, context) -> {
            tomcat.addUser("operator", "secret");
            tomcat.addRole("operator", "ops");
            context.setLoginConfig(new LoginConfig("BASIC", "shop", null, null));
            context.getPipeline().addValve(new BasicAuthenticator());
        });
        page = chromium.browser()
                .newPage(new Browser.NewPageOptions().setLocale("en-US").setHttpCredentials("operator", "secret"));
        page.onPageError(faults::add);
        page.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                faults.add(message.text());
            }
        });
    }

    @AfterEach
    void noScriptFailedOrBrokeThePolicy() {
        page.close();
        assertThat(faults).isEmpty();
    }

    @Test
    void anOperatorSignsInWatchesARefusalRaisesTheCompanyAndFindsItInTheTrail() {
        Response signIn = page.navigate(app.url("/cupo/admin"));
        assertThat(signIn.status()).isEqualTo(401);
        assertThat(signIn.headerValue("Content-Security-Policy"))
                .contains("default-src 'none'", "frame-ancestors 'none'", "trusted-types 'none'")
                .doesNotContain("unsafe");
        submitToken("wrong");
        assertThat(page.getByRole(AriaRole.ALERT)).hasText("The credentials are not valid.");
        submitToken(App.TOKEN);
        assertThat(page.getByText("No refusals in the last minute")).isVisible();

        call("acme", 3);
        assertThat(panel("api").locator("figcaption")).hasText("Allowed 2Refused 1");
        assertThat(panel("api").locator("path.refused")).isVisible();
        assertThat(panel("trial").locator("path.shadow_refused")).isVisible();
        assertThat(panel("Would be refused")).containsText("company acme");
        assertThat(panel("Most refused")).containsText("This server");

        button(panel("Most refused"), "Raise").click();
        assertThat(page.getByLabel("Value")).hasValue("acme");
        assertThat(page.getByRole(AriaRole.DIALOG)).containsText("2 per hour; pro: 5. At its last refusal it had 2.");
        page.getByLabel("New quota").fill("10");
        confirm("Save");
        assertThat(page.getByRole(AriaRole.STATUS)).hasText("Override set");
        assertThat(app.call("acme").header("X-RateLimit-Remaining")).isEqualTo("7");

        go("Audit trail");
        assertThat(page.locator("tbody tr"))
                .hasText(Pattern.compile("Override setquota: 10 until .*apicompany=acmeon-callasked"));

        go("Overrides");
        assertThat(page.locator("tbody tr")).containsText("10 per hour");
        button(panel("In force"), "Remove").click();
        confirm("Remove");
        assertThat(panel("In force")).containsText("There are no overrides.");
        assertThat(app.call("acme").status()).isEqualTo(429);

        button(page.locator("body"), "Sign out").click();
        page.reload();
        assertThat(page.getByLabel("token")).isVisible();
    }

    @Test
    void keysAndReasonsStayText() {
        call(MARKUP, 3);
        open("");
        assertThat(panel("Most refused")).containsText(MARKUP);

        button(panel("Most refused"), "Reset").click();
        assertThat(page.getByRole(AriaRole.DIALOG)).containsText(MARKUP);
        page.getByLabel("Who").fill(MARKUP);
        page.getByLabel("Why").fill(MARKUP);
        page.keyboard().press("Enter");
        assertThat(panel("Latest changes")).containsText("company=" + MARKUP);
        assertThat(app.call(MARKUP).status()).isEqualTo(200);

        panel("Most refused").getByText(MARKUP).click();
        assertThat(page.getByLabel("company")).hasValue(MARKUP);
        assertThat(panel("api")).containsText("1 of 2 per hour");
        go("Audit trail");
        assertThat(page.getByText(MARKUP)).hasCount(3);
        assertThat(page.locator("img")).hasCount(0);
        assertThat(page.evaluate("window.injected")).isNull();
    }

    @Test
    void speaksSpanishAndRemembersIt() {
        call("acme", 3);
        open("");
        button(page.locator("body"), "Español").click();
        assertThat(panel("api")).containsText("2 por hora");

        page.reload();
        assertThat(page.locator("html")).hasAttribute("lang", "es");
        assertThat(panel("Con más rechazos")).containsText("Este servidor");
        go("Estado");
        assertThat(panel("memory")).containsText("Responde");
    }

    @Test
    void theKeyboardAloneLiftsTheBanOfAKeyThatIsNeverShown() {
        IntStream.range(0, 2).forEach(i -> app.get("/login", "Authorization", "Bearer sesame"));
        open("#limits=login");
        assertThat(panel("Heaviest keys")).containsText("Ban ends in");

        Locator lift = button(panel("Heaviest keys"), "Lift ban");
        for (int i = 0; i < 30 && lift.and(page.locator(":focus")).count() == 0; i++) {
            page.keyboard().press("Tab");
        }
        app.get("/login", "Authorization", "Bearer sesame");
        assertThat(panel("Requests")).containsText("Refused 2");
        assertThat(lift).isFocused();
        page.keyboard().press("Enter");
        page.keyboard().type("on-call");
        page.keyboard().press("Tab");
        page.keyboard().type("asked\n");

        assertThat(page.getByRole(AriaRole.STATUS)).hasText("Ban lifted");
        assertThat(panel("Heaviest keys")).not().containsText("Ban ends");
        assertThat(page.content()).doesNotContain("sesame");
    }

    @Test
    void looksUpACallerUnderTheirPlanAndShowsWhatTheServerObjectsTo() {
        call("big-pro", 3);
        open("#keys");
        page.getByLabel("company").fill("big-pro");
        page.keyboard().press("Enter");
        assertThat(panel("api")).containsText("Fill in “tier”");
        page.getByLabel("tier").fill("pro");
        page.keyboard().press("Enter");
        assertThat(panel("api")).containsText("3 of 5 per hour");

        button(panel("api"), "Raise").click();
        page.getByLabel("Unlimited").check();
        page.getByLabel("Lasts").selectOption("date");
        page.getByLabel("Date and time").fill("2001-01-01T00:00");
        confirm("Save");
        assertThat(page.getByRole(AriaRole.DIALOG)).containsText("which is past");
        page.getByLabel("Lasts").selectOption("No end");
        confirm("Save");
        assertThat(panel("api")).containsText("Unlimited");
    }

    @Test
    void turnsPages() {
        IntStream.range(0, 6).forEach(i -> call("company-" + i, 3));
        open("");
        button(panel("Most refused"), "Next").click();

        assertThat(panel("Most refused")).containsText("6–6 of 6");
        assertThat(panel("Most refused").locator("code")).hasText("company-5");
    }

    @Test
    void saysWhenItsFiguresAreStaleAndWhenTheTokenHasChanged() {
        open("");
        page.context().setOffline(true);
        assertThat(page.getByRole(AriaRole.ALERT)).containsText("The server does not answer. These figures are from");
        assertThat(panel("api")).isVisible();

        app.reload(WITH_TOKEN + "-rotated");
        page.context().setOffline(false);
        assertThat(page.getByRole(AriaRole.ALERT)).hasText("The credentials are not valid.");
    }

    @Test
    void announcesAStoreThatIsDownAndSaysWhatIsTheClusters() throws IOException {
        try (ServerSocket mute = new ServerSocket(0, 50, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
            String store = "redis://127.0.0.1:" + mute.getLocalPort();
            app.close();
            app = new App(folder, WITH_TOKEN + "\ncupo.namespace = shop\ncupo.store = " + store);
            call("acme", 3);
            open("");

            assertThat(page.getByRole(AriaRole.ALERT)).containsText(store + " does not answer");
            assertThat(panel("Most refused")).containsText("This server");
            assertThat(panel("Latest changes")).containsText("Whole cluster");
            go("Health");
            assertThat(panel(store)).containsText("Not answering");
            assertThat(page.locator("td.unchecked").first()).hasText("3");
        }
    }

    @Test
    void anAccountSignsInAndAnotherSiteCannotUseIt() {
        app.reload(LIMITS + "cupo.admin.role = ops");
        call("acme", 3);
        page.navigate(app.url("/cupo/admin"));
        go("Sign in with your account");
        button(panel("Most refused"), "Reset").click();
        page.getByLabel("Why").fill("asked");
        page.keyboard().press("Enter");
        assertThat(panel("Latest changes")).containsText("operator");

        call("acme", 2);
        try (App other = new App(folder.resolve("other"), "")) {
            page.navigate(other.url("/"));
            String reset = app.url("/cupo/admin/api/limits/api/reset");
            Response forged = page.waitForResponse(reset, () -> page.evaluate("""
                    url => fetch(url, {method: 'POST', mode: 'no-cors', credentials: 'include',
                                       body: '{"facts": {"company": "acme"}, "why": "forged"}'})""", reset));
            assertThat(forged.status()).isEqualTo(403);
        }
        assertThat(app.call("acme").status()).isEqualTo(429);
    }

    @Test
    void everyViewFitsAPhoneInTheDark() {
        call("a-company-with-a-long-name".repeat(4), 3);
        app.admin(
                "overrides",
                "{'limit': 'api', 'fact': 'tier', 'value': 'pro', 'quota': 9, 'who': 'me', 'why': 'asked'}");
        page.setViewportSize(360, 740);
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        open("");

        for (String view : List.of("#limits", "#limits=api", "#keys", "#overrides", "#audit", "#health")) {
            page.navigate(app.url("/cupo/admin" + view));
            assertThat(page.locator("main")).not().containsText("Loading");
            assertFits(view);
        }
        assertThat(page.locator("body")).hasCSS("background-color", "rgb(15, 19, 26)");
        page.navigate(app.url("/limits"));
        assertFits("the published page");
    }

    private void assertFits(String view) {
        assertThat(page.evaluate("document.documentElement.scrollWidth"))
                .as(view)
                .isEqualTo(360);
    }

    private void call(String company, int times) {
        IntStream.range(0, times).forEach(i -> app.call(company));
    }

    /** Signs in by the address that the quickstart prints, which must not keep the token. */
    private void open(String view) {
        page.navigate(app.url("/cupo/admin#token=" + App.TOKEN));
        assertThat(panel("api")).isVisible();
        assertThat(page).hasURL(app.url("/cupo/admin"));
        if (!view.isEmpty()) {
            page.navigate(app.url("/cupo/admin" + view));
        }
    }

    private void submitToken(String token) {
        page.getByLabel("token").fill(token);
        page.keyboard().press("Enter");
    }

    private void go(String link) {
        page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName(link)).click();
    }

    private Locator panel(String name) {
        return page.locator(".panel[aria-label='" + name + "']");
    }

    private static Locator button(Locator within, String name) {
        return within.getByRole(
                AriaRole.BUTTON, new Locator.GetByRoleOptions().setName(name).setExact(true));
    }

    private void confirm(String verb) {
        page.getByLabel("Who").fill("on-call");
        page.getByLabel("Why").fill("asked");
        button(page.getByRole(AriaRole.DIALOG), verb).click();
    }
}
