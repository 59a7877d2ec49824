package dev.cupo.jcache;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.util.function.Consumer;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.spi.CachingProvider;
import org.ehcache.jsr107.EhcacheCachingProvider;

/** A provider that Cupo knows nothing of. Its caches are Ehcache's, with hooks around each call. */
public final class UnreliableProvider extends EhcacheCachingProvider {
    /** Is given the name of the method, and then the key if there is one. */
    static volatile Consumer<String> before = call -> {};

    /** The same, for a call that has run. */
    static volatile Consumer<String> after = call -> {};

    /** The latest manager, with no hook. */
    static volatile CacheManager manager;

    @Override
    public CacheManager getCacheManager(URI uri, ClassLoader loader) {
        before.accept("getCacheManager");
        manager = super.getCacheManager(uri, loader);
        return hooked(CacheManager.class, manager);
    }

    static void mend() {
        before = after = call -> {};
    }

    /** The latest manager's cache for short limits. */
    static Cache<String, String> shortCache() {
        for (String name : manager.getCacheNames()) {
            if (name.endsWith("-short")) {
                return manager.getCache(name);
            }
        }
        throw new AssertionError("No cache for short limits");
    }

    private static <T> T hooked(Class<T> type, Object target) {
        return type.cast(Proxy.newProxyInstance(
                CachingProvider.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    String call = method.getName() + (arguments == null ? "" : " " + arguments[0]);
                    before.accept(call);
                    try {
                        Object result = method.invoke(target, arguments);
                        after.accept(call);
                        return result instanceof Cache<?, ?> ? hooked(Cache.class, result) : result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }
}
