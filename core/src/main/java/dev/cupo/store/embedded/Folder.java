package dev.cupo.store.embedded;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.lang.System.Logger.Level;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The store's folder: held by one store at a time, closed to other users, and marked with its format. */
final class Folder implements Closeable {
    private static final System.Logger LOG = System.getLogger("dev.cupo");
    private static final String FORMAT = "Cupo store, format 1";
    private static final String DRAFT = ".draft";
    private static final Pattern DRAFTS = Pattern.compile(".*\\.run\\.draft");
    private static final String PRIVATE_DIRECTORY = "rwx------";
    private static final String PRIVATE_FILE = "rw-------";
    private static final boolean POSIX =
            FileSystems.getDefault().supportedFileAttributeViews().contains("posix");

    /** What a file is to hold. */
    interface Content {
        void writeTo(OutputStream file) throws IOException;
    }

    private final Path path;
    private final Lock claiming = new ReentrantLock();
    private final Deque<FileChannel> locks = new ArrayDeque<>();

    Folder(Path path) {
        this.path = path.toAbsolutePath();
    }

    Path path() {
        return path;
    }

    /** Whether it is certain that no store has written here. */
    boolean isUnused() {
        return Files.notExists(path.resolve("format"));
    }

    /** Takes the folder, unless this store has it already, and readies a directory in it. */
    void claim(Path directory) throws IOException {
        claiming.lock();
        try {
            if (locks.isEmpty()) {
                take();
            }
            Files.createDirectories(directory, permissions(PRIVATE_DIRECTORY));
            syncNameOf(directory);
            for (Path draft : list(directory, DRAFTS)) {
                Files.delete(draft);
            }
        } finally {
            claiming.unlock();
        }
    }

    private void take() throws IOException {
        if (!Files.isDirectory(path)) {
            Files.createDirectories(path, permissions(PRIVATE_DIRECTORY));
        } else if (POSIX && list(path, Pattern.compile(".*")).isEmpty()) {
            restrict();
        }
        try {
            // Closing a file drops every lock that the process has on it. So a second store in this
            // process must be turned away at the guard, before it ever opens the file that matters.
            lock("guard", true);
            lock("lock", false);
            checkFormat();
        } catch (IOException e) {
            close();
            throw e;
        }
        LOG.log(Level.INFO, "What lasts over an hour is kept in " + path);
    }

    private void restrict() {
        try {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(PRIVATE_DIRECTORY));
        } catch (IOException e) {
            LOG.log(Level.DEBUG, "The folder is another user's, so only its content is private", e);
        }
    }

    private void lock(String name, boolean shared) throws IOException {
        FileChannel file = FileChannel.open(path.resolve(name), Set.of(CREATE, READ, WRITE), permissions(PRIVATE_FILE));
        locks.push(file);
        String advice = " holds it. Give each its own cupo.store.dir, or have them share a store.";
        try {
            if (file.tryLock(0, Long.MAX_VALUE, shared) == null) {
                throw new IOException("another process" + advice);
            }
        } catch (OverlappingFileLockException e) {
            throw new IOException("another application in this process" + advice, e);
        }
    }

    private void checkFormat() throws IOException {
        Path file = path.resolve("format");
        if (isUnused()) {
            publish(file, out -> out.write((FORMAT + "\n").getBytes(ISO_8859_1)));
        } else if (!Files.readString(file, ISO_8859_1).strip().equals(FORMAT)) {
            throw new IOException(file + " does not say \"" + FORMAT + "\", which is what this version of Cupo reads");
        }
    }

    static List<Path> list(Path directory, Pattern names) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(
                            file -> names.matcher(file.getFileName().toString()).matches())
                    .toList();
        }
    }

    /** An empty file, in the place of any that a failed attempt left. */
    static RandomAccessFile create(Path file) throws IOException {
        Files.deleteIfExists(file);
        return new RandomAccessFile(
                Files.createFile(file, permissions(PRIVATE_FILE)).toFile(), "rw");
    }

    /** Writes a file, which appears whole or not at all. */
    static void publish(Path file, Content content) throws IOException {
        Path draft = file.resolveSibling(file.getFileName() + DRAFT);
        try {
            try (RandomAccessFile opened = create(draft);
                    OutputStream out = new FileOutputStream(opened.getFD())) {
                content.writeTo(out);
                opened.getFD().sync();
            }
            Files.move(draft, file, ATOMIC_MOVE);
            syncNameOf(file);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Makes a new name survive a power cut. Only a channel can, so the thread's interrupt is set aside. */
    static void syncNameOf(Path file) {
        boolean interrupted = Thread.interrupted();
        try (FileChannel directory = FileChannel.open(file.resolveSibling(""), READ)) {
            directory.force(true);
        } catch (IOException e) {
            LOG.log(Level.TRACE, "This file system does not sync directories", e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static FileAttribute<?>[] permissions(String mode) {
        return POSIX
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }

    @Override
    public void close() throws IOException {
        claiming.lock();
        try {
            while (!locks.isEmpty()) {
                locks.pop().close();
            }
        } finally {
            claiming.unlock();
        }
    }
}
