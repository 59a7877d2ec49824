package dev.cupo.jcache;

import java.net.MalformedURLException;
import java.net.URI;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import org.ehcache.config.ResourcePools;
import org.ehcache.config.ResourceType;
import org.ehcache.config.SizedResourcePool;
import org.ehcache.config.units.EntryUnit;
import org.ehcache.jsr107.config.Jsr107Configuration;
import org.ehcache.xml.XmlConfiguration;
import org.ehcache.xml.exceptions.XmlConfigurationException;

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
            xml = new XmlConfiguration(file.toURL(), Vendor.loader());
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

    /**
     * How many entries the file allows a cache on the heap. It is empty if the file asks for more than that of the
     * namespace's caches: it names one, or gives them another tier.
     */
    OptionalLong heapBound(String namespace) {
        Jsr107Configuration defaults = xml.getServiceCreationConfigurations().stream()
                .filter(Jsr107Configuration.class::isInstance)
                .map(Jsr107Configuration.class::cast)
                .findAny()
                .orElse(null);
        for (String name : TextCaches.names(namespace)) {
            if (xml.getCacheConfigurations().containsKey(name)
                    || (defaults != null && defaults.getTemplates().containsKey(name))) {
                return OptionalLong.empty();
            }
        }
        String template = defaults == null ? null : defaults.getDefaultTemplate();
        return template == null ? OptionalLong.of(Heap.DEFAULT_MAX_KEYS) : heapBoundOf(template);
    }

    private OptionalLong heapBoundOf(String template) {
        ResourcePools tiers;
        try {
            var builder = xml.newCacheConfigurationBuilderFromTemplate(template, String.class, String.class);
            if (builder == null) {
                throw new IllegalArgumentException("Ehcache's file has no cache-template named " + template + ".");
            }
            tiers = builder.build().getResourcePools();
        } catch (IllegalStateException namesNoTier) {
            return OptionalLong.of(Heap.DEFAULT_MAX_KEYS);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("Ehcache cannot use the cache-template " + template + ": " + e, e);
        }
        if (!tiers.getResourceTypeSet().equals(Set.of(ResourceType.Core.HEAP))) {
            return OptionalLong.empty();
        }
        SizedResourcePool heap = tiers.getPoolForResource(ResourceType.Core.HEAP);
        return OptionalLong.of(heap.getUnit() == EntryUnit.ENTRIES ? heap.getSize() : Heap.DEFAULT_MAX_KEYS);
    }
}
