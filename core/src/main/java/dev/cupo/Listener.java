package dev.cupo;

import dev.cupo.limit.Limit;
import java.util.Map;

/** Hears what a {@link Cupo} does, on the thread that does it, so it should be quick. What it throws is logged. */
public interface Listener {

    /** An enforced limit refused a request. If several did, this is called for each. */
    default void onRefusal(Standing standing) {}

    /** A limit in shadow would have refused a request. */
    default void onShadowRefusal(Standing standing) {}

    /** A store stopped answering. Called once for each outage. */
    default void onStoreFailure(String store, Exception cause) {}

    default void onStoreRecovery(String store) {}

    /** Another policy has come into force, with these limits. */
    default void onReload(Map<String, Limit> limits) {}
}
