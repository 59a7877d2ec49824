package dev.cupo.jcache;

import java.net.URI;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.CacheManager;
import javax.cache.spi.CachingProvider;
import org.ehcache.config.ResourceType;
import org.ehcache.xml.exceptions.XmlConfigurationException;
import org.jspecify.annotations.Nullable;

/** Ehcache, as an XML file configures it. */
final class EhcacheVendor extends Vendor {
    static final String PROVIDER = "org.ehcache.jsr107.EhcacheCachingProvider";

    EhcacheVendor(CachingProvider provider, @Nullable URI uri) {
        super(provider, uri);
        if (uri != null && !uri.isAbsolute()) {
            throw new IllegalArgumentException(
                    "cupo.store.uri = " + uri + ": Ehcache needs a URI that starts with classpath: or file:.");
        }
    }

    @Override
    CacheManager manager() {
        try {
            return super.manager();
        } catch (NoClassDefFoundError e) {
            throw new Misconfiguration(
                    "Ehcache needs org.glassfish.jaxb:jaxb-runtime 4 to read cupo.store.uri (" + e + ").", e);
        } catch (CacheException e) {
            if (e.getCause() instanceof XmlConfigurationException fault) {
                Throwable reason = fault.getCause() == null ? fault : fault.getCause();
                throw new Misconfiguration("Ehcache cannot read cupo.store.uri = " + uri + ": " + reason, e);
            }
            throw e;
        }
    }

    @Override
    boolean isInProcess(Cache<String, String> cache) {
        org.ehcache.Cache<?, ?> ehcache = cache.unwrap(org.ehcache.Cache.class);
        return ehcache.getRuntimeConfiguration().getResourcePools().getResourceTypeSet().stream()
                .allMatch(ResourceType.Core.class::isInstance);
    }

    /** Its default resilience strategy does. */
    @Override
    boolean hidesFailures() {
        return true;
    }
}
