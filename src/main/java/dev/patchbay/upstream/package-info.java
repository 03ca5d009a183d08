/** Reaching one server: transports, eras and supervision. */
@NullMarked
package dev.patchbay.upstream;

import org.jspecify.annotations.NullMarked;
