/** The <code>pluggedin_*</code> tools and prompts, defined once for whatever stands behind them. */
@NullMarked
package dev.patchbay.builtin;

import org.jspecify.annotations.NullMarked;
