/** Language models: their providers, and conversations in which they use a workspace's tools. */
@NullMarked
package dev.patchbay.playground;

import org.jspecify.annotations.NullMarked;
