package dev.cupo.packaging;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Exports;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The core's module descriptor says what is for applications, and which of Cupo's own jars may use the rest. */
class PublicApiIT {
    private static final ModuleFinder JARS = ModuleFinder.of(JarsIT.PUBLISHED.toArray(Path[]::new));
    private static final ModuleReference CORE = JARS.find("dev.cupo").orElseThrow();
    private static final ModuleDescriptor DESCRIPTOR = CORE.descriptor();
    private static final Set<String> EXPORTED = DESCRIPTOR.exports().stream()
            .filter(exports -> !exports.isQualified())
            .map(Exports::source)
            .collect(toSet());

    private static Set<JavaClass> classesOf(ModuleReference module) throws Exception {
        try (var jar = new JarFile(Path.of(module.location().orElseThrow()).toFile())) {
            return Set.copyOf(new ClassFileImporter().importJar(jar));
        }
    }

    @Test
    void theCoreExportsTheseTypesAndNoOthers() throws Exception {
        assertThat(classesOf(CORE))
                .filteredOn(
                        type -> type.isTopLevelClass() && type.getModifiers().contains(JavaModifier.PUBLIC))
                .filteredOn(type -> EXPORTED.contains(type.getPackageName()))
                .extracting(JavaClass::getSimpleName)
                .containsExactlyInAnyOrder("""
                        Cupo Limiter Facts Decision Standing Verdict Listener QuotaOverride AuditEntry Counter Statistics
                        Limit Kind Period Condition Statuses OnFailure PolicyException
                        KeyUsage StoreStatistics StoreException
                        Engine Rulebook Account
                        """.split("\\s"));
    }

    @Test
    void eachOtherPackageIsExportedToTheJarsThatUseIt() throws Exception {
        Map<String, Set<String>> users = new HashMap<>();
        for (ModuleReference module : JARS.findAll()) {
            classesOf(module).stream()
                    .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                    .map(dependency -> dependency.getTargetClass().getPackageName())
                    .filter(used ->
                            !module.equals(CORE) && DESCRIPTOR.packages().contains(used) && !EXPORTED.contains(used))
                    .forEach(used -> users.computeIfAbsent(used, absent -> new HashSet<>())
                            .add(module.descriptor().name()));
        }
        Map<String, Set<String>> allowed =
                DESCRIPTOR.exports().stream().collect(toMap(Exports::source, Exports::targets));
        assertThat(users)
                .isNotEmpty()
                .allSatisfy((used, modules) ->
                        assertThat(allowed.get(used)).as(used).containsAll(modules));
    }

    @Test
    void aProgramDecidesWithTheCoreAloneOnItsModulePath(@TempDir Path folder) throws Exception {
        Path program = Files.writeString(folder.resolve("Program.java"), """
                import dev.cupo.*;

                class Program {
                    public static void main(String[] arguments) {
                        try (Cupo cupo = Cupo.builder().property("cupo.limit.a.rate", "5/minute").build()) {
                            System.out.print(cupo.limiter("a").acquire(Facts.of("ip", "198.51.100.7")).remaining());
                        }
                    }
                }
                """);
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--module-path=" + Path.of(CORE.location().orElseThrow()),
                        "--add-modules=" + DESCRIPTOR.name(),
                        program.toString())
                .redirectErrorStream(true)
                .start();
        assertThat(java.getInputStream()).hasContent("4");
    }
}
