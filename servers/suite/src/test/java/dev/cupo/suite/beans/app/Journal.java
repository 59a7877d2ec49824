package dev.cupo.suite.beans.app;

import dev.cupo.jakartaee.CupoEvent;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.ObservesAsync;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** What the application's observers and its listener have heard. */
@Path("journal")
@ApplicationScoped
public class Journal {
    private final List<String> lines = new CopyOnWriteArrayList<>();

    @GET
    public String read() {
        return String.join("\n", lines);
    }

    public void write(String line) {
        lines.add(line);
    }

    void refused(@Observes CupoEvent.Refused event) {
        write("refused " + event.standing().limit().name() + " "
                + event.standing().key());
    }

    void refusedLater(@ObservesAsync CupoEvent.Refused event) {
        write("later " + event.standing().limit().name());
    }

    void shadow(@Observes CupoEvent.ShadowRefused event) {
        write("shadow " + event.standing().limit().name());
    }

    void failed(@Observes CupoEvent.StoreFailed event) {
        write("failed " + event.store());
    }

    void recovered(@Observes CupoEvent.StoreRecovered event) {
        write("recovered " + event.store());
    }
}
