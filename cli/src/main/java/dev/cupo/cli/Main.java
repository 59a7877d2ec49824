package dev.cupo.cli;

import dev.cupo.limit.PolicyException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Exits with 0 if all is well, 1 if the policy has faults, and 2 if the command or its files cannot be read. */
@Command(
        name = "cupo",
        description = "Checks, explains and calibrates a Cupo policy.",
        subcommands = {Check.class, Explain.class, Replay.class})
public final class Main {
    static final int FAULTY = 1;
    static final int UNREADABLE = 2;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Main()).setExecutionExceptionHandler((failure, command, parsed) -> {
            if (!(failure instanceof IOException || failure instanceof IllegalArgumentException)) {
                throw failure;
            }
            command.getErr()
                    .println((failure instanceof NoSuchFileException ? "There is no such file: " : "")
                            + failure.getMessage());
            return failure instanceof PolicyException ? FAULTY : UNREADABLE;
        });
    }
}
