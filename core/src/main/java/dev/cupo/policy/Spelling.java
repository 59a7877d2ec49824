package dev.cupo.policy;

import java.util.Collection;
import java.util.Locale;
import java.util.TreeSet;

/** Finds what a misspelt name was meant to be. */
final class Spelling {
    /** How much of a name is compared, because the work grows with the product of two lengths. */
    private static final int LONGEST = 200;

    private Spelling() {}

    /** A sentence that offers the nearest candidate, with a space before it; empty if there are none. */
    static String suggest(String name, Collection<String> candidates) {
        String typed = name.substring(0, Math.min(name.length(), LONGEST)).toLowerCase(Locale.ROOT);
        String nearest = null;
        int least = Integer.MAX_VALUE;
        for (String candidate : new TreeSet<>(candidates)) {
            if (Math.abs(candidate.length() - typed.length()) >= least) {
                continue;
            }
            int distance = distance(typed, candidate.toLowerCase(Locale.ROOT));
            if (distance < least) {
                least = distance;
                nearest = candidate;
            }
        }
        return nearest == null ? "" : " Did you mean " + nearest + "?";
    }

    /** Edits of one letter, or swaps of two neighbours, that turn one text into the other. */
    private static int distance(String a, String b) {
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replaced = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replaced, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
