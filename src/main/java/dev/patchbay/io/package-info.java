/** Pipes and timers on the event loop. */
@NullMarked
package dev.patchbay.io;

import org.jspecify.annotations.NullMarked;
