/** The page that lists calls as they end, and exports them. */
@NullMarked
package dev.patchbay.console.activity;

import org.jspecify.annotations.NullMarked;
