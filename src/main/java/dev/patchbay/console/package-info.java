/**
 * The frame of the web console: sessions, routes, the layout and safe text. Its subpackages are the
 * pages.
 */
@NullMarked
package dev.patchbay.console;

import org.jspecify.annotations.NullMarked;
