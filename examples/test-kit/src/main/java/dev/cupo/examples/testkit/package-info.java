/** For acceptance tests of the examples: a deployment on a test clock, and an HTTP client. */
@NullMarked
package dev.cupo.examples.testkit;

import org.jspecify.annotations.NullMarked;
