package dev.cupo.suite.libraries.cxf;

import dev.cupo.suite.libraries.app.Invoices;
import dev.cupo.suite.libraries.app.ScannedApi;
import jakarta.ws.rs.ApplicationPath;
import java.util.Set;

/** CXF does not scan, so its application lists the resources. */
@ApplicationPath("/api")
public class ListedApi extends ScannedApi {
    @Override
    public Set<Class<?>> getClasses() {
        return Set.of(Invoices.class);
    }
}
