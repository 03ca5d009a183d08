/** Messages, revisions, error codes, and line and SSE framing. */
@NullMarked
package dev.patchbay.protocol;

import org.jspecify.annotations.NullMarked;
