package dev.cupo.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cupo.jaxrs.Hierarchy;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files of an application, in whichever form the user has them. */
final class WebRoot implements Closeable {
    private static final String ANNOTATIONS = "Ldev/cupo/jaxrs/";
    private static final List<String> RESOURCES =
            List.of("jakarta/ws/rs/Path;", "jakarta/ws/rs/ApplicationPath;", "jakarta/ws/rs/core/Application");

    private final List<FileSystem> archives = new ArrayList<>();
    private final List<Path> classPath = new ArrayList<>();
    private final ClassLoader loader = new PathClassLoader(classPath);
    private Path root;
    private Descriptor descriptor = Descriptor.of(Map.of());

    /** Whether all the application's classes are at hand, as they are not beside a source file. */
    private boolean complete;

    private WebRoot(Path root) {
        this.root = root;
    }

    static WebRoot of(Path given) throws IOException {
        Path file = given.toRealPath();
        String name = file.toString().toLowerCase(Locale.ROOT);
        WebRoot application = new WebRoot(file.resolveSibling("."));
        if (Files.isDirectory(file)) {
            application.readBuilt(file);
        } else if (name.endsWith(".war")) {
            application.readBuilt(application.mount(file));
        } else if (name.endsWith(".xml")) {
            application.root = file.resolveSibling("..");
            application.descriptor = Descriptor.read(file);
            // The second is where Maven and Gradle keep resources, seen from src/main/webapp/WEB-INF.
            Stream.of("classes", "../../resources")
                    .map(file::resolveSibling)
                    .filter(Files::isDirectory)
                    .forEach(application.classPath::add);
        } else {
            application.descriptor = Descriptor.of(Map.of("cupo.config", "file:" + given));
        }
        return application;
    }

    private Path mount(Path archive) throws IOException {
        try {
            FileSystem files = FileSystems.newFileSystem(archive);
            archives.add(0, files);
            return files.getPath("/");
        } catch (IOException | ProviderNotFoundException e) {
            throw new IOException(archive + " is not a readable zip archive", e);
        }
    }

    private void readBuilt(Path top) throws IOException {
        Path inside = top.resolve("WEB-INF");
        if (!Files.isDirectory(inside)) {
            throw new NoSuchFileException(inside.toString());
        }
        root = top;
        complete = true;
        if (Files.exists(inside.resolve("web.xml"))) {
            descriptor = Descriptor.read(inside.resolve("web.xml"));
        }
        if (Files.isDirectory(inside.resolve("classes"))) {
            classPath.add(inside.resolve("classes"));
        }
        for (Path jar : filesIn(inside.resolve("lib"), ".jar")) {
            classPath.add(mount(jar));
        }
    }

    private static List<Path> filesIn(Path folder, String extension) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(extension))
                    .sorted()
                    .toList();
        }
    }

    /** The classes that mention an annotation of Cupo's or say where resources are, loaded but not initialised. */
    Set<Class<?>> annotatedClasses(PrintWriter notes) throws IOException {
        Set<Class<?>> classes = new HashSet<>();
        for (Path folder : classPath) {
            for (Path file : filesIn(folder, ".class")) {
                String name = folder.relativize(file)
                        .toString()
                        .replaceAll("[/\\\\]", ".")
                        .replaceFirst("\\.class$", "");
                String bytes = Files.readString(file, ISO_8859_1);
                boolean annotated = bytes.contains(ANNOTATIONS);
                if ((annotated || RESOURCES.stream().anyMatch(bytes::contains)) && !isCuposOwn(name)) {
                    try {
                        Class<?> type = Class.forName(name, false, loader);
                        Objects.requireNonNull(type.getDeclaredMethods());
                        Objects.requireNonNull(new Hierarchy(type).types());
                        classes.add(type);
                    } catch (ClassNotFoundException | LinkageError | TypeNotPresentException e) {
                        if (annotated) {
                            notes.println("The annotations of " + name
                                    + " are not checked, because it does not load here: " + e);
                        }
                    }
                }
            }
        }
        return classes;
    }

    private static boolean isCuposOwn(String className) {
        return className.startsWith("dev.cupo.jaxrs.");
    }

    boolean mayHave(String className) {
        return !complete
                || classPath.stream()
                        .anyMatch(folder -> Files.exists(folder.resolve(className.replace('.', '/') + ".class")));
    }

    @Nullable
    InputStream open(String path) {
        return PathClassLoader.open(root.resolve(path.substring(1)));
    }

    Descriptor descriptor() {
        return descriptor;
    }

    ClassLoader loader() {
        return loader;
    }

    @Override
    public void close() throws IOException {
        for (FileSystem archive : archives) {
            archive.close();
        }
    }
}
