/** Properties, and the checked, immutable policy that is read from them. */
@NullMarked
package dev.cupo.policy;

import org.jspecify.annotations.NullMarked;
