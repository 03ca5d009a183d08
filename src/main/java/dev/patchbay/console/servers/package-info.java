/** The pages on which admins add and manage servers. */
@NullMarked
package dev.patchbay.console.servers;

import org.jspecify.annotations.NullMarked;
