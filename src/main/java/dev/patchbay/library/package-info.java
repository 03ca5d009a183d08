/** The document library: what is kept, in which versions, and who may see it. */
@NullMarked
package dev.patchbay.library;

import org.jspecify.annotations.NullMarked;
