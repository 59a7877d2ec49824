package dev.cupo.admin;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** The Chromium on the PATH, which can reach nothing but loopback. */
record Chromium(Playwright playwright, Browser browser) implements AutoCloseable {
    private static final List<String> OFFLINE = List.of(
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-quic",
            "--disable-sync",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");

    static Chromium start() {
        BrowserType.LaunchOptions options =
                new BrowserType.LaunchOptions().setExecutablePath(find()).setArgs(OFFLINE);
        Playwright playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        return new Chromium(playwright, playwright.chromium().launch(options));
    }

    private static Path find() {
        String missing = "Chromium is missing. bin/install-chromium installs it.";
        return Stream.of("chromium", "chromium-browser", "google-chrome")
                .flatMap(name -> Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseGet(() -> {
                    if (Boolean.parseBoolean(System.getenv("CI"))) {
                        throw new IllegalStateException(missing);
                    }
                    return Assumptions.abort(missing);
                });
    }

    @Override
    public void close() {
        playwright.close();
    }
}
