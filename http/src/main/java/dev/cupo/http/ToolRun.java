package dev.cupo.http;

import dev.cupo.errors.Refusal;
import dev.cupo.http.mcp.ToolOutlet;

/** Settles a tool call as soon as its result is known, so that the client's next call finds the counts right. */
final class ToolRun implements ToolOutlet.Call {
    private final Passage passage;

    ToolRun(Passage passage) {
        this.passage = passage;
    }

    @Override
    public boolean isRefused() {
        return passage.refusal().isPresent();
    }

    @Override
    public void answered(int status) {
        passage.settleTool(status);
    }

    @Override
    public Reply refused() {
        Refusal refusal = passage.refusal().orElseThrow();
        passage.foresee(refusal.status());
        passage.settle(refusal.status());
        return passage.render(refusal);
    }
}
