package dev.cupo.policy;

import dev.cupo.limit.PolicyException;
import dev.cupo.store.StoreException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * Reloads when a file's content changes. It compares content, not times or events, so it sees through symbolic links
 * and network mounts; and it waits for two equal readings, so it does not act on a file that is half written.
 */
final class FileWatch implements Runnable {
    static final Duration PAUSE = Duration.ofMillis(500);

    private static final System.Logger LOG = System.getLogger("dev.cupo");

    private final Path file;
    private final Runnable reload;
    private ByteBuffer applied;
    private ByteBuffer previous;

    FileWatch(Path file, ByteBuffer applied, Runnable reload) {
        this.file = file;
        this.reload = reload;
        this.applied = applied;
        this.previous = applied;
    }

    @Override
    public void run() {
        ByteBuffer content = read();
        boolean settled = content.equals(previous);
        previous = content;
        if (!settled || content.equals(applied)) {
            return;
        }
        applied = content;
        try {
            if (!content.hasRemaining()) {
                throw new PolicyException(List.of("The file is empty, missing or unreadable."));
            }
            reload.run();
            LOG.log(Level.INFO, "The policy in " + file + " now applies");
        } catch (PolicyException | StoreException e) {
            LOG.log(
                    Level.ERROR,
                    "The change to " + file + " is ignored, and the policy stays as it was. " + e.getMessage());
        }
    }

    private ByteBuffer read() {
        try (InputStream in = Files.newInputStream(file)) {
            return ByteBuffer.wrap(in.readNBytes(Sources.LARGEST_FILE + 1));
        } catch (IOException e) {
            return ByteBuffer.allocate(0);
        }
    }
}
