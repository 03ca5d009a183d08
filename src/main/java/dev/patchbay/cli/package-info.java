/** The commands, and the only place that wires things together. */
@NullMarked
package dev.patchbay.cli;

import org.jspecify.annotations.NullMarked;
