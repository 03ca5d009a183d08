/** Tools that are written in Java, and served like any others. */
@NullMarked
package dev.patchbay.tool;

import org.jspecify.annotations.NullMarked;
