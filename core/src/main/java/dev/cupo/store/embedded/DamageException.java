package dev.cupo.store.embedded;

import java.io.IOException;
import java.nio.file.Path;

/** What was read is not what was written. Unlike other failures of a disk, this one does not pass. */
final class DamageException extends IOException {
    DamageException(Path file) {
        super(file + " is damaged");
    }

    DamageException(IOException ofALedger) {
        super(ofALedger.getMessage(), ofALedger);
    }
}
