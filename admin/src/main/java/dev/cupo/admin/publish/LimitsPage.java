package dev.cupo.admin.publish;

import static dev.cupo.errors.HtmlPage.escape;

import dev.cupo.admin.reply.Inline;
import dev.cupo.admin.reply.Replies;
import dev.cupo.http.Reply;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The published limits, for people. It has no script. */
public final class LimitsPage {
    private static final String STYLE = Inline.read(LimitsPage.class, "page.css");
    private static final String SOURCES = "style-src " + Inline.source(STYLE);

    private LimitsPage() {}

    public static Reply of(Brochure brochure) {
        Words words = brochure.words();
        String limits = brochure.listings().stream()
                .map(listing -> section(listing, words))
                .collect(Collectors.joining());
        String html = """
                <!DOCTYPE html>
                <html lang="%s">
                <head>
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <title>%s</title>
                <style>%s</style>
                </head>
                <body>
                <nav><a href="?lang=en" lang="en">English</a> <a href="?lang=es" lang="es">Español</a></nav>
                <main>
                <h1>%2$s</h1>
                <p>%s</p>
                %s<section>
                <h2>%s</h2>
                <dl>%s</dl>
                </section>
                </main>
                </body>
                </html>
                """.formatted(
                        words.language(),
                        escape(brochure.title()),
                        STYLE,
                        words.get(limits.isEmpty() ? "none" : "introduction"),
                        limits,
                        words.get("headers"),
                        rows(brochure.headers()));
        return Replies.with(Replies.html(html, SOURCES), Map.of("Content-Language", words.language()));
    }

    private static String section(Listing listing, Words words) {
        Wording wording = new Wording(listing, words);
        return """
                <section>
                <h2>%s</h2>
                <dl class="plans">%s</dl>
                <p>%s</p>
                <dl>%s%s%s</dl>
                </section>
                """.formatted(
                        escape(listing.label()),
                        rows(wording.allowances()),
                        escape(wording.rules()),
                        codes(words.get("routes"), listing.routes()),
                        codes(words.get("except"), listing.except()),
                        codes(words.get("refusal"), refusal(listing)));
    }

    private static List<String> refusal(Listing listing) {
        String status = Integer.toString(listing.refusal().status());
        return listing.limit().reporting().sendsRetryAfter()
                ? List.of(status, listing.code(), "Retry-After")
                : List.of(status, listing.code());
    }

    private static String rows(Map<String, String> rows) {
        return rows.entrySet().stream()
                .map(row -> row(row.getKey(), escape(row.getValue())))
                .collect(Collectors.joining());
    }

    private static String codes(String term, List<String> codes) {
        return codes.isEmpty()
                ? ""
                : row(
                        term,
                        codes.stream()
                                .map(code -> "<code>" + escape(code) + "</code>")
                                .collect(Collectors.joining(" ")));
    }

    private static String row(String term, String html) {
        return "<dt>" + escape(term) + "</dt><dd>" + html + "</dd>\n";
    }
}
