/** The pages for chatting with models, and for setting up their providers. */
@NullMarked
package dev.patchbay.console.playground;

import org.jspecify.annotations.NullMarked;
