package dev.cupo.suite.beans.app;

import dev.cupo.http.Admission;
import dev.cupo.jaxrs.RateLimited;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;

@Stateless
public class Ledger {
    @Inject
    private Admission admission;

    @RateLimited(name = "postings", rate = "1/minute")
    public void post() {}

    public void store(long pages) {
        admission.require(pages, "pages");
    }
}
