/** The servers and workspaces in the store, and what is known of every server's lists. */
@NullMarked
package dev.patchbay.servers;

import org.jspecify.annotations.NullMarked;
