package dev.cupo.http.size;

import dev.cupo.errors.Cause;
import dev.cupo.http.body.BodyException;
import dev.cupo.http.body.JsonBody;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Counts the items of the limited arrays in one pass, which skips whatever no pointer leads into. */
final class ArrayCount implements JsonBody.Inspection {

    /** One limit's progress. */
    private static final class Cursor {
        final ArrayLimit limit;

        /** How many steps of the pointer lead to where the parser is. */
        int matched;

        /** A member that is given twice goes on counting, because some binders append the second to the first. */
        long items;

        Cursor(ArrayLimit limit) {
            this.limit = limit;
        }

        boolean isAt(int depth) {
            return matched == depth && limit.pointer().size() == depth;
        }

        boolean advance(int depth, @Nullable String member, long index) {
            if (matched != depth || limit.pointer().size() == depth) {
                return false;
            }
            ArrayLimit.Step step = limit.pointer().get(depth);
            if (member == null ? !step.leadsTo(index) : !step.name().equals(member)) {
                return false;
            }
            matched++;
            items = member == null ? 0 : items;
            return true;
        }
    }

    private final Cursor[] cursors;

    ArrayCount(List<ArrayLimit> limits) {
        cursors = limits.stream().map(Cursor::new).toArray(Cursor[]::new);
    }

    @Override
    public void inspect(JsonParser json) throws BodyException {
        for (Cursor cursor : cursors) {
            cursor.items = 0;
        }
        walk(json, 0);
    }

    private void walk(JsonParser json, int depth) throws BodyException {
        if (json.hasToken(JsonToken.START_OBJECT)) {
            for (String member = json.nextName(); member != null; member = json.nextName()) {
                json.nextToken();
                descend(json, depth, member, 0);
            }
        } else if (json.hasToken(JsonToken.START_ARRAY)) {
            for (long index = 0; json.nextToken() != JsonToken.END_ARRAY; index++) {
                count(json, depth);
                descend(json, depth, null, index);
            }
        }
    }

    private void count(JsonParser json, int depth) throws BodyException {
        for (Cursor cursor : cursors) {
            if (cursor.isAt(depth) && ++cursor.items > cursor.limit.most()) {
                String item = json.streamReadContext().pathAsPointer().toString();
                String field = depth == 0 ? null : item.substring(0, item.lastIndexOf('/'));
                throw new BodyException(cursor.limit.objection().to(Cause.TOO_MANY_ITEMS, cursor.limit.most(), field));
            }
        }
    }

    private void descend(JsonParser json, int depth, @Nullable String member, long index) throws BodyException {
        if (!json.currentToken().isStructStart()) {
            return;
        }
        boolean wanted = false;
        for (Cursor cursor : cursors) {
            wanted |= cursor.advance(depth, member, index);
        }
        if (!wanted) {
            json.skipChildren();
            return;
        }
        walk(json, depth + 1);
        for (Cursor cursor : cursors) {
            cursor.matched = Math.min(cursor.matched, depth);
        }
    }

    /** However the rest is read, it holds at most one item more than it has separators. */
    @Override
    public boolean mayHide(String text, int offset) {
        String rest = text.substring(offset);
        long more = rest.isBlank()
                ? 0
                : rest.chars().filter(c -> c == ',' || c == ';').count() + 1;
        for (Cursor cursor : cursors) {
            if (cursor.items + more > cursor.limit.most()) {
                return true;
            }
        }
        return false;
    }
}
