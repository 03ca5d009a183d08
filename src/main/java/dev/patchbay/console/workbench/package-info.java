/** What the pages that use a workspace have in common. */
@NullMarked
package dev.patchbay.console.workbench;

import org.jspecify.annotations.NullMarked;
