/** What the API and the published limits answer with. Not for applications. */
@NullMarked
package dev.cupo.admin.reply;

import org.jspecify.annotations.NullMarked;
