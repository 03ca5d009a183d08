/** Serving clients: stdio, HTTP, sessions and eras. */
@NullMarked
package dev.patchbay.endpoint;

import org.jspecify.annotations.NullMarked;
