/** The only code that uses Tika. It is loaded with Tika's jars, apart from the rest. */
@NullMarked
package dev.patchbay.library.tika;

import org.jspecify.annotations.NullMarked;
