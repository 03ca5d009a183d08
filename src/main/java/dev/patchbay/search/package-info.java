/** Finding passages and tools by their words and by their meaning. */
@NullMarked
package dev.patchbay.search;

import org.jspecify.annotations.NullMarked;
