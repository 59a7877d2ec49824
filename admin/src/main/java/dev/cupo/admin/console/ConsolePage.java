package dev.cupo.admin.console;

import dev.cupo.admin.reply.Inline;
import dev.cupo.admin.reply.Replies;
import dev.cupo.http.Reply;

/**
 * Puts the console's files together. The scripts become one module, so each sees the others' names. With trusted types
 * required and none allowed, the browser refuses to turn any string into markup.
 */
public final class ConsolePage {
    private static final String PAGE = Inline.read(ConsolePage.class, "console.html");
    private static final String STYLE = Inline.read(ConsolePage.class, "console.css");
    private static final String SCRIPT = Inline.read(
            ConsolePage.class,
            "phrases.js",
            "language.js",
            "dom.js",
            "api.js",
            "parts.js",
            "chart.js",
            "changes.js",
            "keys.js",
            "overrides.js",
            "limits.js",
            "health.js",
            "sign-in.js",
            "main.js");
    private static final String SOURCES = "script-src " + Inline.source(SCRIPT) + "; style-src " + Inline.source(STYLE)
            + "; connect-src 'self'; img-src data:; require-trusted-types-for 'script'; trusted-types 'none'";

    private ConsolePage() {}

    /** The page, which offers these ways to sign in. */
    public static Reply of(boolean byToken, boolean byAccount) {
        return Replies.html(PAGE.formatted(STYLE, byToken, byAccount, SCRIPT), SOURCES);
    }
}
