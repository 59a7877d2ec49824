package dev.cupo.testing;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Collects what Cupo logs, until it is closed. */
public final class Logs extends Handler implements AutoCloseable {
    private final Logger logger = Logger.getLogger("dev.cupo");
    private final List<String> lines = new CopyOnWriteArrayList<>();

    public Logs() {
        logger.addHandler(this);
        logger.setUseParentHandlers(false);
    }

    /** Each as its level, a space and its message. */
    public List<String> lines() {
        return lines;
    }

    @Override
    public void publish(LogRecord record) {
        lines.add(record.getLevel() + " " + record.getMessage());
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        logger.removeHandler(this);
        logger.setUseParentHandlers(true);
    }
}
