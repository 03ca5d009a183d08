/** The pages for clients, keys, connections and workspaces. */
@NullMarked
package dev.patchbay.console.access;

import org.jspecify.annotations.NullMarked;
