/** The first page: how the servers are doing, and how they are used. */
@NullMarked
package dev.patchbay.console.overview;

import org.jspecify.annotations.NullMarked;
