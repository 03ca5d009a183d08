/** The pages that add, find, read and compare documents. */
@NullMarked
package dev.patchbay.console.library;

import org.jspecify.annotations.NullMarked;
