package dev.cupo.benchmarks;

import java.util.List;

/** The table of how the HTTP layer's cost grows with each feature's size. */
final class Growth {
    private Growth() {}

    static void measure(Table table) throws Exception {
        table.begin("The HTTP layer, ns", "Smaller", "Larger");
        row(table, "10 and 1,000 routes, traffic on 10", "busy routes", 10, 1000);
        row(table, "10 and 1,000 routes, traffic on all", "routes", 10, 1000);
        row(table.shorter(), "3 and 30 limits on one route", "limits", 3, 30);
        row(table.shorter(), "2 and 20 trusted proxies", "proxies", 2, 20);
        row(table.shorter(), "A resolver, tokens of 40 and 400 characters", "resolver", 40, 400);
        row(table.shorter(), "10 and 100 plans", "plans", 10, 100);
        for (String style : List.of("problem", "spanish", "envelope", "flat", "html")) {
            row(table.shorter(), "A `" + style + "` refusal of 2 and 20 sentences", "errors " + style, 2, 20);
        }
    }

    private static void row(Table table, String work, String feature, int smaller, int larger) throws Exception {
        Trial trial = Trial.of(HttpLayer.class).with("feature", feature);
        table.row(
                work,
                trial.with("size", smaller).nanos("request"),
                trial.with("size", larger).nanos("request"));
    }
}
