package dev.cupo.examples.registry;

import dev.cupo.Facts;
import dev.cupo.errors.BodyHook;
import dev.cupo.errors.Refusal;
import dev.cupo.http.Reply;
import dev.cupo.http.idempotency.ReplayHook;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Adds the balance to what Cupo answers in a data endpoint's place, and says that the request cost nothing. */
public final class NoCharge implements ReplayHook, BodyHook {
    private static final JsonMapper JSON = JsonMapper.shared();

    @Override
    public byte[] amend(Reply first, Facts request) {
        ObjectNode body = JSON.readValue(first.body(), ObjectNode.class);
        return JSON.writeValueAsBytes(body.putPOJO("meta", Account.of(request).pay(0)));
    }

    @Override
    public Map<String, Object> members(Refusal refusal, UnaryOperator<@Nullable String> facts) {
        return refusal.label().equals("data")
                ? Map.of("meta", Account.of(facts::apply).pay(0))
                : Map.of();
    }
}
