/** Tools from the <code>plugins</code> of a config file: built in, in a jar, or in JavaScript. */
@NullMarked
package dev.patchbay.plugin;

import org.jspecify.annotations.NullMarked;
