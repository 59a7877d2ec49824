package dev.cupo;

/** Stands in the place of an entry's key when a limit cannot judge the request at all. */
record Objection(Standing.Reason reason, String fact) {}
