package dev.cupo.errors;

/** The page of the {@code html} style. It has no script or style, so any content security policy allows it. */
public final class HtmlPage {
    private HtmlPage() {}

    static String of(Explanation explanation) {
        String title = escape(explanation.title());
        return "<!DOCTYPE html>\n"
                + "<html lang=\"" + escape(explanation.language()) + "\">\n"
                + "<head>\n"
                + "<meta charset=\"utf-8\">\n"
                + "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                + "<meta name=\"color-scheme\" content=\"light dark\">\n"
                + "<meta name=\"error-code\" content=\"" + escape(explanation.code()) + "\">\n"
                + "<title>" + title + "</title>\n"
                + "</head>\n"
                + "<body>\n"
                + "<main>\n"
                + "<h1>" + title + "</h1>\n"
                + "<p>" + escape(explanation.message()) + "</p>\n"
                + "</main>\n"
                + "</body>\n"
                + "</html>\n";
    }

    /** For adapters: text as it stands in an element or in a double-quoted attribute. */
    public static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
