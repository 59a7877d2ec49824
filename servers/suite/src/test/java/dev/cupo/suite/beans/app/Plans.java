package dev.cupo.suite.beans.app;

import jakarta.ejb.Stateless;

@Stateless
public class Plans {
    public String of(String company) {
        return "acme".equals(company) ? "pro" : "free";
    }
}
