package dev.cupo.errors;

import java.time.Duration;

/** Waits as refusals word them, for documents that describe a limit. */
public final class Waits {
    private Waits() {}

    /** "45 seconds", "15 minutos": rounded up. English, if the language has no bundle. */
    public static String inWords(Duration wait, String language) {
        return Phrasebook.orEnglish(language).duration(wait.plusMillis(999).toSeconds());
    }
}
