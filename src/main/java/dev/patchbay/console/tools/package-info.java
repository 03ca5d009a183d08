/** The pages that find a tool, prompt or resource, and call it. */
@NullMarked
package dev.patchbay.console.tools;

import org.jspecify.annotations.NullMarked;
