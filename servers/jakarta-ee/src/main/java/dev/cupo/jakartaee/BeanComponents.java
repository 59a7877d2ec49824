package dev.cupo.jakartaee;

import dev.cupo.Listener;
import dev.cupo.http.Components;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Default;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.Bean;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Takes the application's resolver, listeners, body style and hooks from its beans. */
final class BeanComponents implements Components {
    private final Instance<Object> beans;
    private final Listener relay;
    private final Components otherwise;

    /** Each reload asks again, and must not make a dependent bean again. */
    private final Map<Bean<?>, Object> references = new ConcurrentHashMap<>();

    BeanComponents(Instance<Object> beans, Listener relay, Components otherwise) {
        this.beans = beans;
        this.relay = relay;
        this.otherwise = otherwise;
    }

    @Override
    public <T> T named(String className, Class<T> type) {
        return beans.select(type, Any.Literal.INSTANCE)
                .handlesStream()
                .filter(handle -> handle.getBean().getBeanClass().getName().equals(className))
                .findFirst()
                .map(handle -> reference(handle, type))
                .orElseGet(() -> otherwise.named(className, type));
    }

    @Override
    public <T> List<T> offered(Class<T> type) {
        Stream<T> own = type.equals(Listener.class) ? Stream.of(type.cast(relay)) : Stream.empty();
        return Stream.concat(
                        beans.select(type, Default.Literal.INSTANCE)
                                .handlesStream()
                                .map(handle -> reference(handle, type)),
                        own)
                .toList();
    }

    private <T> T reference(Instance.Handle<T> handle, Class<T> type) {
        return type.cast(references.computeIfAbsent(handle.getBean(), absent -> handle.get()));
    }
}
