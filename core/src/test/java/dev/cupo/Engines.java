package dev.cupo;

import dev.cupo.testing.StoreFixture;
import java.util.Map;

/** The fixture of the tests that need an engine, and no particular store. */
abstract class Engines extends StoreFixture {
    static final Facts ANA = Facts.of("user", "ana", "company", "acme");
    static final Facts BEN = Facts.of("user", "ben", "company", "acme");

    @Override
    protected Map<String, String> storeProperties() {
        return Map.of();
    }

    static long used(Cupo cupo, String limit, Facts facts) {
        return cupo.limiter(limit).peek(facts).standings().get(0).used();
    }
}
