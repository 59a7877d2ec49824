package dev.cupo.jcache;

import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.util.Objects;
import org.ehcache.config.CacheConfiguration;
import org.ehcache.config.ResourcePools;
import org.ehcache.jsr107.config.Jsr107Configuration;
import org.ehcache.xml.XmlConfiguration;
import org.ehcache.xml.exceptions.XmlConfigurationException;
import org.jspecify.annotations.Nullable;

/** What an Ehcache XML file has in mind for Cupo. Reading it starts no cache. */
final class EhcacheFile {
    private final XmlConfiguration xml;

    /**
     * Reads the file that {@code cupo.store.uri} names.
     *
     * @throws IllegalArgumentException if it cannot
     */
    EhcacheFile(String uri) {
        URI file = Vendor.locate(Vendor.parse(uri));
        try {
            URL url = file.toURL();
            xml = Jars.uncached(() -> new XmlConfiguration(url, Vendor.loader()));
        } catch (MalformedURLException | IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "cupo.store.uri = " + uri + ": Ehcache needs a URI that starts with classpath: or file:.", e);
        } catch (NoClassDefFoundError e) {
            throw new IllegalArgumentException(
                    "Ehcache needs org.glassfish.jaxb:jaxb-runtime 4 to read cupo.store.uri (" + e + ").", e);
        } catch (XmlConfigurationException e) {
            throw new IllegalArgumentException(
                    "Ehcache cannot read cupo.store.uri = " + uri + ": " + Objects.requireNonNullElse(e.getCause(), e),
                    e);
        }
    }

    /** The tiers that the file gives a cache, by its name or by a template; null if it gives none. */
    @Nullable
    ResourcePools tiers(String cache) {
        CacheConfiguration<?, ?> declared = xml.getCacheConfigurations().get(cache);
        if (declared != null) {
            return declared.getResourcePools();
        }
        return xml.getServiceCreationConfigurations().stream()
                .filter(Jsr107Configuration.class::isInstance)
                .map(Jsr107Configuration.class::cast)
                .findAny()
                .map(defaults -> defaults.getTemplates().getOrDefault(cache, defaults.getDefaultTemplate()))
                .map(this::tiersOfTemplate)
                .orElse(null);
    }

    private @Nullable ResourcePools tiersOfTemplate(String template) {
        try {
            var builder = xml.newCacheConfigurationBuilderFromTemplate(template, String.class, String.class);
            if (builder == null) {
                throw new IllegalArgumentException("Ehcache's file has no cache-template named " + template + ".");
            }
            return builder.build().getResourcePools();
        } catch (IllegalStateException namesNoTier) {
            return null;
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("Ehcache cannot use the cache-template " + template + ": " + e, e);
        }
    }
}
