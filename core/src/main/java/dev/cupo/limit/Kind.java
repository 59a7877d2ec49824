package dev.cupo.limit;

/** The kinds of limit, which differ only in when a unit returns. */
public enum Kind {
    /** One period after it was taken. */
    SLIDING,
    /** At the next boundary of the clock or calendar. */
    FIXED,
    /** One period after the window's first unit was taken. */
    ANCHORED,
    /** One interval after the unit before it: a token bucket. */
    SMOOTH,
    /** When its response is complete, or its lease ends. */
    CONCURRENT,
    /** Only when it is released. */
    CAPACITY;

    public boolean isRate() {
        return this != CONCURRENT && this != CAPACITY;
    }
}
