package dev.cupo.redis;

import java.util.List;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.commands.ProtocolCommand;

/** What a caller wants of Redis. */
sealed interface Request {

    record Command(CommandArguments words) implements Request {
        static Command of(ProtocolCommand name, Object... arguments) {
            return new Command(new CommandArguments(name).addObjects(arguments));
        }
    }

    record Eval(Script script, List<byte[]> keys, List<byte[]> arguments) implements Request {}

    /** Work for the ledger script, which shares a {@link Batch} with other callers' work in the same slot. */
    record Postings(Script script, int slot, List<Posting> postings, long now) implements Request {}
}
