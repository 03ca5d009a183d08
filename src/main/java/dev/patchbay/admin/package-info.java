/**
 * Who may manage servers, keys and workspaces over the network, and what is refused. Every method
 * blocks.
 */
@NullMarked
package dev.patchbay.admin;

import org.jspecify.annotations.NullMarked;
