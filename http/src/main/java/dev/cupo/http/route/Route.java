package dev.cupo.http.route;

/**
 * One pattern of one of a router's values.
 *
 * @param owner the value's place in the router
 * @param rank the order of all routes: by owner, and within an owner the first that matches decides
 * @param excepts whether a match leaves the value out
 */
record Route<T>(T value, int owner, int rank, PathPattern pattern, boolean excepts) {}
