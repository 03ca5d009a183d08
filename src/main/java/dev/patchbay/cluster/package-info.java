/**
 * Many nodes as one gateway: who they are, the way between them, and the sessions that they share.
 */
@NullMarked
package dev.patchbay.cluster;

import org.jspecify.annotations.NullMarked;
