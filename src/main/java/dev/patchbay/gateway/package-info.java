/** A workspace at run time, and a call's way through it. */
@NullMarked
package dev.patchbay.gateway;

import org.jspecify.annotations.NullMarked;
