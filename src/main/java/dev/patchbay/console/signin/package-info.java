/** The ways into the console. */
@NullMarked
package dev.patchbay.console.signin;

import org.jspecify.annotations.NullMarked;
