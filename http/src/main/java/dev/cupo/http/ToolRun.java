package dev.cupo.http;

import dev.cupo.errors.Refusal;
import dev.cupo.http.mcp.ToolOutlet;

/** Settles a tool call as soon as its result is known, so that the client's next call finds the counts right. */
final class ToolRun implements ToolOutlet.Call {
    private final Reckoning reckoning;

    ToolRun(Reckoning reckoning) {
        this.reckoning = reckoning;
    }

    @Override
    public boolean isRefused() {
        return reckoning.refusal().isPresent();
    }

    @Override
    public void answered(int status) {
        reckoning.settleTool(status);
    }

    @Override
    public Reply refused() {
        Refusal refusal = reckoning.refusal().orElseThrow();
        reckoning.foresee(refusal.status());
        reckoning.settle(refusal.status());
        return reckoning.render(refusal);
    }
}
