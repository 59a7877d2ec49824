package dev.cupo.http.size;

import dev.cupo.errors.Refusal;
import dev.cupo.http.body.BodyException;
import dev.cupo.http.body.Bound;
import dev.cupo.http.body.JsonBody;
import dev.cupo.http.body.RequestBody;
import dev.cupo.http.route.Match;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The size rules that one request matches, taken together. */
public final class Maxima {
    private final List<ArrayLimit> arrays = new ArrayList<>();
    private final List<QueryLimit> queries = new ArrayList<>();
    private @Nullable Bound bytes;

    Maxima(List<Match<SizeRule>> matches) {
        for (Match<SizeRule> match : matches) {
            SizeRule rule = match.value();
            arrays.addAll(rule.arrays());
            queries.addAll(rule.queries());
            Bound body = rule.body();
            if (body != null && (bytes == null || body.bytes() < bytes.bytes())) {
                bytes = body;
            }
        }
    }

    @Nullable
    Bound bytes() {
        return bytes;
    }

    /**
     * The refusal for the first maximum that the request passes, if any.
     *
     * @param query the values of a query parameter
     */
    public @Nullable Refusal check(RequestBody body, Function<String, List<String>> query) {
        try {
            if (bytes != null) {
                body.check(bytes);
            }
            for (QueryLimit limit : queries) {
                if (!query.apply(limit.parameter()).stream().allMatch(limit::allows)) {
                    return limit.refusal();
                }
            }
            if (!arrays.isEmpty()) {
                JsonBody.inspect(body, () -> new ArrayCount(arrays));
            }
            return null;
        } catch (BodyException e) {
            return e.refusal();
        }
    }
}
