package dev.cupo.examples.documents;

import dev.cupo.Listener;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Stands in for the operator's pager. */
public final class Alerts implements Listener {
    private static final List<Alert> RAISED = new CopyOnWriteArrayList<>();

    public record Alert(String event, String store) {}

    static List<Alert> raised() {
        return List.copyOf(RAISED);
    }

    @Override
    public void onStoreFailure(String store, Exception cause) {
        RAISED.add(new Alert("failed", store));
    }

    @Override
    public void onStoreRecovery(String store) {
        RAISED.add(new Alert("recovered", store));
    }
}
