package dev.cupo.store.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cupo.store.embedded.Item.Name;
import dev.cupo.testing.Threads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ArchiveTest {
    private static final long NEVER = Long.MAX_VALUE;

    @TempDir
    Path path;

    private Folder folder;
    private Archive archive;

    @BeforeEach
    void open() throws IOException {
        folder = new Folder(path);
        archive = new Archive(folder, "items", 20_000);
        archive.open();
    }

    @AfterEach
    void close() throws IOException {
        archive.close();
        folder.close();
    }

    private void put(String name, long expiresAt, String value) {
        archive.put(new Item(Name.of(name), expiresAt, value.getBytes(UTF_8)));
    }

    private void putRun(String prefix, long expiresAt, String value) throws IOException {
        for (int i = 0; i < 200; i++) {
            put(prefix + i, expiresAt, value);
        }
        archive.flush();
    }

    private String get(String name, long now) throws IOException {
        Item item = archive.get(Name.of(name));
        return item == null || item.expiresAt() <= now ? null : new String(item.value(), UTF_8);
    }

    @Test
    void agreesWithAMapThroughFlushesMergesAndRestarts() throws IOException {
        record Kept(String value, long until) {}
        Random random = new Random(1);
        Map<String, Kept> model = new HashMap<>();
        int end = 20_000;
        for (int now = 0; now < end; now++) {
            String name = "n" + random.nextInt(1500);
            Kept expected = model.get(name);
            assertThat(get(name, now)).isEqualTo(expected == null || expected.until <= now ? null : expected.value);
            Kept kept = new Kept("v" + now, random.nextBoolean() ? NEVER : now + random.nextInt(2000));
            model.put(name, kept);
            put(name, kept.until, kept.value);
            if (random.nextInt(100) == 0) {
                archive.flush();
                archive.compact(now, () -> false);
                if (random.nextInt(10) == 0) {
                    close();
                    open();
                }
            }
        }
        model.values().removeIf(kept -> kept.until <= end);
        Map<String, Kept> scanned = new HashMap<>();
        archive.scan(item -> assertThat(scanned.put(
                        item.name().toString(), new Kept(new String(item.value(), UTF_8), item.expiresAt())))
                .isNull());
        scanned.values().removeIf(kept -> kept.until <= end);
        assertThat(scanned).isEqualTo(model);
        assertThat(Folders.files(path, ".run")).hasSizeBetween(1, 7);
    }

    @Test
    void anExpiredItemStillHidesAnOlderOneAfterAPartialMerge() throws IOException {
        putRun("old", NEVER, "x".repeat(10_000));
        put("old0", 1, "expired");
        for (int run = 0; run < 7; run++) {
            putRun("new" + run, NEVER, "y");
        }
        archive.compact(2, () -> false);
        assertThat(Folders.files(path, ".run")).hasSize(2);
        assertThat(get("old0", 2)).isNull();
    }

    @Test
    void aDamagedRunIsReportedOnceAndMergingGoesOnAboveIt() throws IOException {
        putRun("old", NEVER, "x".repeat(100));
        Path damaged = Folders.files(path, ".run").get(0);
        byte[] bytes = Files.readAllBytes(damaged);
        bytes[5000] ^= 1;
        Files.write(damaged, bytes);
        List<String> lost = IntStream.range(0, 200)
                .mapToObj(i -> "old" + i)
                .filter(name -> catchThrowable(() -> get(name, 0)) != null)
                .toList();
        assertThat(lost).hasSizeBetween(2, 40);

        put(lost.get(0), 1, "removed");
        putRun("brief", 1, "y".repeat(200));
        assertThatThrownBy(() -> archive.compact(2, () -> false)).hasMessage(damaged + " is damaged");
        for (int run = 0; run < 30; run++) {
            putRun("brief" + run, 1, "y".repeat(200));
            archive.compact(2, () -> false);
        }

        assertThat(Folders.files(path, ".run"))
                .hasSize(2)
                .allMatch(run -> run.toFile().length() <= bytes.length);
        assertThat(get(lost.get(0), 2)).isNull();
        assertThatThrownBy(() -> get(lost.get(1), 2)).isInstanceOf(DamageException.class);
        List<Item> scanned = new ArrayList<>();
        archive.scan(scanned::add);
        assertThat(scanned).filteredOn(item -> item.expiresAt() == NEVER).hasSize(200 - lost.size());
    }

    @Test
    void aJournalTornAnywhereOpensAtItsLastWholeWrite() throws IOException {
        put("a", NEVER, "1");
        archive.flush();
        Path journal = Folders.files(path, ".journal").get(0);
        int whole = (int) Files.size(journal);
        put("a", NEVER, "2");
        put("b", NEVER, "2");
        archive.flush();
        byte[] bytes = Files.readAllBytes(journal);
        for (int length = whole; length < bytes.length; length += 5) {
            byte[] cut = Arrays.copyOf(bytes, length);
            for (byte[] torn : new byte[][] {cut, Arrays.copyOf(cut, 4096)}) {
                close();
                Files.write(journal, torn);
                open();
                assertThat(get("a", 0)).isEqualTo("1");
                assertThat(get("b", 0)).isNull();
            }
        }
        put("b", NEVER, "3");
        archive.flush();
        close();
        open();
        assertThat(get("a", 0) + get("b", 0)).isEqualTo("13");
    }

    @Test
    void whatACrashLeftOfAMergeIsClearedAway() throws IOException {
        putRun("k", NEVER, "old");
        Path input = Folders.files(path, ".run").get(0);
        byte[] bytes = Files.readAllBytes(input);
        putRun("k", 1, "expired and somewhat longer");
        archive.compact(2, () -> false);
        close();
        assertThat(input).doesNotExist();
        Files.write(input, bytes);
        Path draft = Files.writeString(input.resolveSibling("3-3-0.run.draft"), "half");
        open();
        assertThat(get("k0", 2)).isNull();
        assertThat(Folders.files(path, "")).doesNotContain(input, draft);
    }

    @Test
    void aMergeThatIsStoppedLeavesItsInputs() throws IOException {
        for (int run = 0; run < 7; run++) {
            putRun("k" + run, NEVER, "v");
        }
        Map<Path, String> before = Folders.content(path);
        AtomicInteger asked = new AtomicInteger();
        archive.compact(0, () -> asked.incrementAndGet() > 500);
        assertThat(asked).hasValue(501);
        assertThat(Folders.content(path)).isEqualTo(before);
    }

    @Test
    void aReaderFindsItsItemWhileMergesCloseTheRunsUnderIt() throws IOException {
        putRun("k", NEVER, "v");
        AtomicBoolean merging = new AtomicBoolean(true);
        long right = Threads.race(4, 1, thread -> {
            try {
                for (int run = 0; thread == 0 && run < 30; run++) {
                    putRun("gone", 1, "expired and somewhat longer");
                    archive.compact(2, () -> false);
                }
                while (thread > 0 && merging.get()) {
                    assertThat(get("k7", 2)).isEqualTo("v");
                }
                return true;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } finally {
                merging.set(false);
            }
        });
        assertThat(right).isEqualTo(4);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void whatIsSupersededIsClosedAndRemoved() throws IOException {
        for (int run = 0; run < 7; run++) {
            put("journaled", NEVER, "v");
            archive.flush();
            putRun("k" + run, NEVER, "v");
        }
        archive.compact(0, () -> false);
        put("journaled", NEVER, "v");
        archive.flush();
        assertThat(openFiles())
                .hasSize(2)
                .containsExactlyInAnyOrderElementsOf(
                        Folders.files(path.toRealPath().resolve("items"), ""));
        archive.close();
        assertThat(openFiles()).isEmpty();
    }

    private List<Path> openFiles() throws IOException {
        List<Path> open = new ArrayList<>();
        for (Path descriptor : Folder.list(Path.of("/proc/self/fd"), Pattern.compile(".*"))) {
            try {
                open.add(Files.readSymbolicLink(descriptor));
            } catch (NoSuchFileException e) {
                // It was closed meanwhile, as that of the listing is.
            }
        }
        Path items = path.toRealPath().resolve("items");
        return open.stream().filter(file -> file.startsWith(items)).toList();
    }

    @Test
    void namesWhoseHashesAreCloseOrEqualAreAllFoundInARun() throws IOException {
        List<Name> names = IntStream.range(0, 300)
                .mapToObj(i -> new Name(i % 7, ("n" + i).getBytes(UTF_8)))
                .toList();
        names.forEach(name -> archive.put(new Item(name, NEVER, new byte[200])));
        archive.flush();
        assertThat(Folders.files(path, ".run")).hasSize(1);
        for (Name name : names) {
            assertThat(archive.get(name)).as("%s", name).isNotNull();
        }
    }
}
