/** Outbound HTTP: name resolution, proxies and trust. */
@NullMarked
package dev.patchbay.net;

import org.jspecify.annotations.NullMarked;
