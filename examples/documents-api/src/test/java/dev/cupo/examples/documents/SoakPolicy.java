package dev.cupo.examples.documents;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Properties;

/** The example's policy as a file that both servers watch, with figures that light traffic can reach. */
record SoakPolicy(Path file, long testDocuments) {
    static final int WRITES = 100;
    static final int LOWERED_WRITES = 60;
    static final int ACQUIRERS = 5;

    void save(int writes) throws IOException {
        Properties policy = new Properties();
        try (Reader shipped = Files.newBufferedReader(Path.of("src/main/webapp/WEB-INF/cupo.properties"))) {
            policy.load(shipped);
        }
        policy.putAll(Map.of(
                "cupo.store.timeout",
                "1s",
                "cupo.limit.writes.rate",
                writes + "/minute",
                "cupo.limit.writes.quota.company." + SoakTraffic.WAITING,
                "1000",
                "cupo.limit.writes.quota.company." + SoakTraffic.REPEATING,
                "1000",
                "cupo.limit.acquirers.rate",
                ACQUIRERS + "/minute",
                "cupo.limit.acquirers.on-failure",
                "local",
                "cupo.limit.batches.on-failure",
                "allow",
                "cupo.limit.test_documents.rate",
                testDocuments + "/month"));
        Path draft = file.resolveSibling("draft.properties");
        try (Writer writer = Files.newBufferedWriter(draft)) {
            policy.store(writer, null);
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
