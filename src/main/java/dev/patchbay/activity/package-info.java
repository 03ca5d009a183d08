/** The record of calls, and the figures drawn from it. */
@NullMarked
package dev.patchbay.activity;

import org.jspecify.annotations.NullMarked;
