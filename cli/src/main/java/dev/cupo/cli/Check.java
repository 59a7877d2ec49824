package dev.cupo.cli;

import dev.cupo.http.WebPolicy;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "check", description = "Validates a policy as a deployment would.")
@SuppressWarnings("NullAway.Init")
final class Check implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "POLICY", description = Application.FORMS)
    Path file;

    @Override
    public Integer call() throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        WebPolicy web = Application.read(file, spec.commandLine().getErr());
        web.advice().forEach(advice -> out.println("Note: " + advice + "."));
        out.println(file + " is valid, with " + Wording.count(web.routes().size(), "limit") + ".");
        return 0;
    }
}
