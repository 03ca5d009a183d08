/** Moving in: importing the servers of MCP clients, and connecting those clients to Patchbay. */
@NullMarked
package dev.patchbay.clients;

import org.jspecify.annotations.NullMarked;
