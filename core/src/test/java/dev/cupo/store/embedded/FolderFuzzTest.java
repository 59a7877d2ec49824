package dev.cupo.store.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.store.embedded.Item.Name;
import dev.cupo.testing.FuzzTarget;
import dev.cupo.testing.Logs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A journal or a run is refused as damaged, by its name, or holds no more than its bytes, whatever its checksums say. */
class FolderFuzzTest extends FuzzTarget {
    @Override
    protected void check(byte[] input) throws IOException {
        Path file = Files.createTempFile("cupo-fuzz", "");
        Logs tornWrites = new Logs();
        try (tornWrites) {
            for (byte[] content : List.of(input, withChecksums(input))) {
                Files.write(file, content);
                readAsJournal(file, content.length);
                readAsRun(file, content.length);
            }
        } finally {
            Files.delete(file);
        }
    }

    /** Mends each frame's checksum, which no search would get right. */
    private static byte[] withChecksums(byte[] input) {
        ByteBuffer frames = ByteBuffer.wrap(input.clone());
        while (frames.remaining() >= 2 * Integer.BYTES) {
            int length = frames.getInt(frames.position() + Integer.BYTES);
            int start = frames.position() + 2 * Integer.BYTES;
            if (length < 0 || length > input.length - start) {
                break;
            }
            frames.put(Frame.of(length, content -> content.put(Arrays.copyOfRange(input, start, start + length))));
        }
        return frames.array();
    }

    private static void readAsJournal(Path file, int length) {
        List<Item> items = new ArrayList<>();
        try {
            Journal.replay(file, items::add);
        } catch (IOException refused) {
            assertThat(refused).hasMessage(file + " is damaged");
        }
        assertThat(items.stream().mapToInt(Item::size).sum()).isLessThanOrEqualTo(length);
    }

    private static void readAsRun(Path file, int length) {
        try (Run run = new Run(file)) {
            Index index = run.index();
            assertThat(index.items()).isBetween(0L, (long) length);
            assertThat(index.liveBytes(0)).isBetween(0L, index.bytes());
            assertThat(index.bytes()).isLessThan(length);
            for (long hash : index.firstHashes()) {
                find(run, new Name(hash, new byte[] {-1}));
            }
            Cursor items = Cursor.merging(List.of(run.cursor()));
            for (Item item = items.next(); item != null; item = items.next()) {
                find(run, item.name());
            }
            find(run, Name.of("absent"));
        } catch (IOException refused) {
            assertThat(refused).hasMessage(file + " is damaged");
        }
    }

    private static void find(Run run, Name name) throws IOException {
        Item found = run.find(name);
        assertThat(found == null || found.name().equals(name)).isTrue();
    }
}
