package dev.cupo.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Loads from folders in any file system, so that the jars in a WAR need no unpacking. Cupo's classes are this jar's. */
final class PathClassLoader extends ClassLoader {
    private final List<Path> folders;

    PathClassLoader(List<Path> folders) {
        super(PathClassLoader.class.getClassLoader());
        this.folders = folders;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (in == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] bytes = in.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    @Override
    public @Nullable InputStream getResourceAsStream(String name) {
        return folders.stream()
                .map(folder -> open(folder.resolve(name)))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    static @Nullable InputStream open(Path file) {
        try {
            return Files.isRegularFile(file) ? Files.newInputStream(file) : null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
