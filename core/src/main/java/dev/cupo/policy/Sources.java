package dev.cupo.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.store.spi.Background;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Where properties come from. Later wins: the layers in the order added, the file that {@code cupo.config} names, then
 * the overrides. Each call of {@link #read} reads the file afresh.
 */
public final class Sources {
    private static final String PREFIX = "cupo.";
    private static final String BLOCK = "cupo.properties";
    private static final String CONFIG = "cupo.config";
    static final int LARGEST_FILE = 16 << 20;

    /** Opens a resource, or returns null if there is none. */
    public interface Resources {
        @Nullable
        InputStream open(String path) throws IOException;
    }

    private final List<Map<String, String>> layers = new ArrayList<>();
    private final List<Map<String, String>> overrides = new ArrayList<>();
    private final List<UnaryOperator<@Nullable String>> consulted = new ArrayList<>();
    private final Resources classpath;
    private final Resources webApplication;
    private volatile ByteBuffer lastRead = ByteBuffer.allocate(0);

    public Sources(Resources classpath, Resources webApplication) {
        this.classpath = classpath;
        this.webApplication = webApplication;
    }

    /** Adds properties that beat earlier layers. Those whose names are not Cupo's are left out. */
    public Sources add(Map<String, String> properties) {
        layers.add(properties);
        return this;
    }

    /** Adds properties that beat the file too. */
    public Sources override(Map<String, String> properties) {
        overrides.add(properties);
        return this;
    }

    /** Adds a source that cannot list its names. It is asked for those of the layers and the file, and beats them. */
    public Sources consult(UnaryOperator<@Nullable String> source) {
        consulted.add(source);
        return this;
    }

    /** Properties as a map, their defaults and any values that are not strings included. */
    public static Map<String, String> mapOf(Properties properties) {
        Map<String, String> map = new HashMap<>();
        properties.stringPropertyNames().forEach(name -> map.put(name, properties.getProperty(name)));
        properties.forEach((name, value) -> map.put(name.toString(), value.toString()));
        return map;
    }

    public Settings read() {
        List<String> faults = new ArrayList<>();
        Map<String, String> merged = merge(layers, faults);
        Map<String, String> winners = merge(overrides, faults);
        String config = config(merged, winners, faults);
        if (!config.isEmpty()) {
            merged.putAll(load(config, faults));
        }
        consulted.forEach(
                source -> merged.replaceAll((name, value) -> Objects.requireNonNullElse(source.apply(name), value)));
        merged.putAll(winners);
        merged.replaceAll((name, value) -> Placeholders.expand(name, value, faults));
        return new Settings(merged, faults);
    }

    /** If {@code cupo.config} names a file on the disk, reloads whenever that differs from what was last read. */
    public void watch(Background background, Runnable reload) {
        List<String> ignored = new ArrayList<>();
        String config = config(merge(layers, ignored), merge(overrides, ignored), ignored);
        if (hasScheme(config, "file:")) {
            background.every(FileWatch.PAUSE, "reload", new FileWatch(path(config), lastRead, reload));
        }
    }

    private static String config(Map<String, String> merged, Map<String, String> winners, List<String> faults) {
        String config = winners.getOrDefault(CONFIG, merged.getOrDefault(CONFIG, ""));
        merged.remove(CONFIG);
        winners.remove(CONFIG);
        return Placeholders.expand(CONFIG, config, faults);
    }

    private static Map<String, String> merge(List<Map<String, String>> layers, List<String> faults) {
        Map<String, String> merged = new HashMap<>();
        for (Map<String, String> layer : layers) {
            Map<String, String> single = new HashMap<>();
            layer.forEach((name, value) -> {
                if (hasScheme(Values.trim(name), PREFIX)) {
                    single.put(Values.trim(name), value);
                }
            });
            String block = single.remove(BLOCK);
            if (block != null) {
                merged.putAll(PropertiesText.parse(block, BLOCK, faults));
            }
            merged.putAll(single);
        }
        return merged;
    }

    private Map<String, String> load(String config, List<String> faults) {
        String fault = CONFIG + " = " + config + ": ";
        try (InputStream in = open(config)) {
            if (in == null) {
                faults.add(fault + "There is no such file. Write /WEB-INF/name, classpath:name or file:path.");
                return Map.of();
            }
            byte[] bytes = in.readNBytes(LARGEST_FILE + 1);
            if (bytes.length <= LARGEST_FILE) {
                lastRead = ByteBuffer.wrap(bytes);
                return PropertiesText.parse(
                        UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString(), config, faults);
            }
            faults.add(fault + "The file is larger than " + (LARGEST_FILE >> 20) + " MB.");
        } catch (CharacterCodingException e) {
            faults.add(fault + "The file is not UTF-8. Save it in that encoding.");
        } catch (IOException | IllegalArgumentException e) {
            faults.add(fault + "The file cannot be read: " + e);
        }
        return Map.of();
    }

    private @Nullable InputStream open(String config) throws IOException {
        if (hasScheme(config, "file:")) {
            return Files.newInputStream(path(config));
        }
        if (hasScheme(config, "classpath:")) {
            return classpath.open(
                    config.substring("classpath:".length()).strip().replaceFirst("^/", ""));
        }
        return config.startsWith("/") ? webApplication.open(config) : null;
    }

    private static Path path(String config) {
        String path = config.substring("file:".length()).strip();
        return path.startsWith("//") ? Path.of(URI.create("file:" + path.replace(" ", "%20"))) : Path.of(path);
    }

    private static boolean hasScheme(String text, String scheme) {
        return text.regionMatches(true, 0, scheme, 0, scheme.length());
    }
}
