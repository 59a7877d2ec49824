package dev.cupo.suite.beans.app;

import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.http.Admission;
import dev.cupo.http.RefusedException;
import dev.cupo.jakartaee.Limits;
import jakarta.enterprise.concurrent.ManageableThread;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.lang.management.ManagementFactory;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;

/** Uses the beans, in the request and outside it. */
@Path("desk")
@RequestScoped
public class Desk {
    @Inject
    private Cupo cupo;

    @Inject
    private Admission admission;

    @Inject
    @Limits({"jobs", "pages"})
    private Limiter limiter;

    @Inject
    private Services.Mailer mailer;

    @Inject
    private Services.Reports reports;

    @Inject
    private Ledger ledger;

    @Inject
    private OfEjb resource;

    @Inject
    private Worker worker;

    @GET
    @Path("plain/{name}")
    public String plain(@PathParam("name") String name) {
        return name;
    }

    @GET
    @Path("quota/{limit}")
    public String quota(@PathParam("limit") String limit) {
        return Long.toString(cupo.quota(limit, Facts.none()));
    }

    @GET
    @Path("jobs")
    public String jobs() {
        return limiter.acquire(Facts.none()).remaining() + " " + worker.takeJob() + " " + worker.takeJob();
    }

    @GET
    @Path("pages")
    public String pages(@QueryParam("n") long pages) {
        ledger.store(pages);
        return admission.facts().get("tier");
    }

    @GET
    @Path("caught")
    public String caught() {
        return outcomes(() -> ledger.store(1000));
    }

    @GET
    @Path("mail")
    public String mail(@QueryParam("for") String company) {
        mailer.send(company);
        mailer.send(company);
        return "sent";
    }

    @GET
    @Path("outside/{scenario}")
    public String outside(@PathParam("scenario") String scenario, @QueryParam("on") String thread)
            throws InterruptedException, ExecutionException {
        Supplier<String> work = scenario(scenario);
        return thread.equals("ejb")
                ? worker.later(work).get()
                : CompletableFuture.supplyAsync(
                                work,
                                task -> cupo.engine()
                                        .background()
                                        .newThread("test", task)
                                        .start())
                        .get();
    }

    private Supplier<String> scenario(String name) {
        Runnable acme = () -> mailer.send("acme");
        Runnable write = () -> reports.write(false);
        CompletableFuture<String> export = new CompletableFuture<>();
        Runnable start = () -> reports.export(export);
        return switch (name) {
            case "mail" -> () -> outcomes(acme, acme, acme, () -> mailer.send("globex"));
            case "reports" -> () -> outcomes(() -> reports.write(true), write, write, reports::list);
            case "exports" -> () -> outcomes(start, start, () -> export.complete("done"), start, start);
            case "ejb" -> () -> outcomes(ledger::post, ledger::post);
            case "resource" -> () -> outcomes(resource::read, resource::read, resource::read, resource::read);
            default -> () -> outcomes(admission::standings);
        };
    }

    private static String outcomes(Runnable... calls) {
        return Stream.of(calls).map(Desk::outcome).collect(Collectors.joining(", "));
    }

    private static String outcome(Runnable call) {
        try {
            call.run();
            return "ok";
        } catch (RefusedException e) {
            return e.limit() + " " + e.reply().status()
                    + e.retryAfter().map(wait -> " " + wait).orElse("");
        } catch (RuntimeException e) {
            return e.getClass().getSimpleName();
        }
    }

    @GET
    @Path("threads")
    public String threads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("cupo-") && isOfThisApplication(thread))
                .map(thread -> (thread instanceof ManageableThread ? "managed " : "plain ") + thread.getName())
                .collect(Collectors.joining("\n"));
    }

    private static boolean isOfThisApplication(Thread thread) {
        ClassLoader loader = thread.getContextClassLoader();
        return loader != null && loader.getResource(Desk.class.getName().replace('.', '/') + ".class") != null;
    }

    @GET
    @Path("allowed/{limit}")
    public String allowed(@PathParam("limit") String limit) throws JMException {
        ObjectName name = new ObjectName("dev.cupo:type=Limit,application=beans,name=" + limit);
        return ManagementFactory.getPlatformMBeanServer()
                .getAttribute(name, "Allowed")
                .toString();
    }
}
