/** Rate limits and quotas for any Java program. Start at {@link dev.cupo.Cupo}. */
@SuppressWarnings("module") // Cupo's other modules are built after this one.
module dev.cupo {
    requires static transitive org.jspecify;

    exports dev.cupo;
    exports dev.cupo.limit;
    exports dev.cupo.store;
    exports dev.cupo.address to
            dev.cupo.cli,
            dev.cupo.http;
    exports dev.cupo.ledger to
            dev.cupo.admin,
            dev.cupo.cli,
            dev.cupo.jcache,
            dev.cupo.redis;
    exports dev.cupo.policy to
            dev.cupo.admin,
            dev.cupo.cli,
            dev.cupo.http,
            dev.cupo.jakartaee,
            dev.cupo.jaxrs,
            dev.cupo.metrics,
            dev.cupo.micrometer,
            dev.cupo.openapi,
            dev.cupo.servlet;
    exports dev.cupo.store.embedded to
            dev.cupo.jcache;
    exports dev.cupo.store.shared to
            dev.cupo.jcache;
    exports dev.cupo.store.spi to
            dev.cupo.admin,
            dev.cupo.cli,
            dev.cupo.http,
            dev.cupo.jcache,
            dev.cupo.metrics,
            dev.cupo.micrometer,
            dev.cupo.openapi,
            dev.cupo.redis,
            dev.cupo.servlet;

    uses dev.cupo.store.spi.StoreProvider;
}
