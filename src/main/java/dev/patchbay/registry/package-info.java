/** Finding servers in an MCP registry, and turning its entries into stored servers. */
@NullMarked
package dev.patchbay.registry;

import org.jspecify.annotations.NullMarked;
