package dev.cupo.suite.beans.faulty;

import dev.cupo.Listener;
import dev.cupo.servlet.ServletCupo;
import jakarta.servlet.ServletContext;

/** No bean, so Cupo makes it; and it wants the engine that it is a part of. */
public class Eager implements Listener {
    public Eager(ServletContext context) {
        ServletCupo.of(context);
    }
}
