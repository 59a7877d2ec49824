package dev.cupo.examples.registry;

import java.time.Instant;

/** A document that has been paid for, and that the court is still to deliver. */
record Job(Organization organization, Instant ready) {}
