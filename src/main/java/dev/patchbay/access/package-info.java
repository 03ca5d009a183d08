/** The keys that let clients in. */
@NullMarked
package dev.patchbay.access;

import org.jspecify.annotations.NullMarked;
