package dev.cupo.packaging;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Dependencies point one way, toward the core. */
class DependenciesIT {
    private static final JavaClasses CUPO = new ClassFileImporter().importPackages("dev.cupo");

    private static final String[] JDK = {
        "java..", "javax.crypto..", "javax.management..", "javax.xml..", "org.w3c..", "org.xml..", "org.jspecify..", ""
    };
    private static final String[] CORE = {
        "dev.cupo", "dev.cupo.address", "dev.cupo.ledger", "dev.cupo.limit", "dev.cupo.policy", "dev.cupo.store.."
    };

    private static void assertUsesOnly(String[] packages, String... others) {
        String[] allowed = Stream.of(packages, others, JDK).flatMap(Stream::of).toArray(String[]::new);
        classes()
                .that()
                .resideInAnyPackage(packages)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(allowed)
                .check(CUPO);
    }

    private static String[] coreAnd(String... packages) {
        return Stream.of(CORE, packages).flatMap(Stream::of).toArray(String[]::new);
    }

    @Test
    void theCoreNeedsOnlyTheJdk() {
        assertUsesOnly(CORE);
    }

    @Test
    void ledgersKnowNoStoreAndNoPolicy() {
        assertUsesOnly(new String[] {"dev.cupo.ledger", "dev.cupo.limit"});
    }

    @Test
    void storesKnowOnlyLedgers() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.cupo.store..", "dev.cupo.redis..", "dev.cupo.jcache..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.cupo", "dev.cupo.policy", "dev.cupo.http..")
                .check(CUPO);
    }

    @Test
    void theHttpLayerKnowsNoContainer() {
        assertUsesOnly(
                new String[] {"dev.cupo.http.."},
                coreAnd("dev.cupo.errors", "dev.cupo.metrics", "tools.jackson.core.."));
    }

    @Test
    void theFilterKnowsOnlyServlets() {
        assertUsesOnly(
                new String[] {"dev.cupo.servlet"}, coreAnd("dev.cupo.http..", "dev.cupo.errors", "jakarta.servlet.."));
    }

    @Test
    void undertowsExtensionIsAnAdapterOfTheFilter() {
        assertUsesOnly(
                new String[] {"dev.cupo.servlet.undertow"}, "dev.cupo.servlet", "io.undertow..", "jakarta.servlet..");
    }

    @Test
    void whatAServerLoadsNeedsNoOtherJarOfCupos() {
        assertUsesOnly(new String[] {"dev.cupo.tomcat"}, "org.apache..", "jakarta.servlet..");
        assertUsesOnly(new String[] {"dev.cupo.jetty"}, "org.eclipse.jetty..");
    }

    @Test
    void noModulesOrPartsOfTheCoreDependOnEachOther() {
        slices().matching("dev.cupo.(*)..").should().beFreeOfCycles().check(CUPO);
    }
}
