package dev.cupo.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Someone with a JDK, a clone and an empty local Maven repository, who knows only what the README says. */
record Stranger(Path home) {

    static Stranger cloning(Path project, Path home) throws Exception {
        Stranger stranger = new Stranger(home);
        stranger.run(home, "git", "clone", "--quiet", project.toUri().toString(), "cupo");
        return stranger;
    }

    Path checkout() {
        return home.resolve("cupo");
    }

    /** The README's first block of code that has this text. */
    String snippet(String text) throws IOException {
        return Pattern.compile("```\\w+\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(checkout().resolve("README.md")))
                .results()
                .map(block -> block.group(1))
                .filter(block -> block.contains(text))
                .findFirst()
                .orElseThrow();
    }

    Process start(Path folder, String... command) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().put("MAVEN_ARGS", "-Dmaven.repo.local=" + home.resolve("repository"));
        return builder.start();
    }

    void run(Path folder, String... command) throws Exception {
        Process process = start(folder, command);
        List<String> output = process.inputReader().lines().toList();
        assertThat(process.waitFor()).as(() -> String.join("\n", output)).isZero();
    }

    void write(String file, String text) throws IOException {
        Files.createDirectories(home.resolve(file).getParent());
        Files.writeString(home.resolve(file), text);
    }
}
