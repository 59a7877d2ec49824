package dev.cupo.http.idempotency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.store.StoreException;
import dev.cupo.testing.FuzzTarget;

/** A stored record is refused as damaged, or is read to its end, can be replayed, and survives being written. */
class KeyRecordFuzzTest extends FuzzTarget {
    @Override
    protected void check(byte[] input) {
        KeyRecord record;
        try {
            record = KeyRecord.decode(input);
        } catch (StoreException refused) {
            assertThat(refused).hasMessageContaining("damaged");
            return;
        }
        if (record instanceof KeyRecord.Kept kept) {
            assertThat(kept.response().status()).isBetween(100, 999);
        }
        byte[] written = record.encode();
        // A byte that is no UTF-8 is read as a character of three.
        assertThat(written.length).isBetween(input.length, 3 * input.length);
        assertThat(KeyRecord.decode(written).encode()).isEqualTo(written);
    }
}
