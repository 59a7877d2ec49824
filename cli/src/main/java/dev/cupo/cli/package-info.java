/** The command line: check a policy, explain a request, replay an access log. */
@NullMarked
package dev.cupo.cli;

import org.jspecify.annotations.NullMarked;
