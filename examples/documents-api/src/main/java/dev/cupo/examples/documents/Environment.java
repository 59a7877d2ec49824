package dev.cupo.examples.documents;

import java.util.Locale;

enum Environment {
    LIVE,
    TEST,
    SANDBOX;

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
