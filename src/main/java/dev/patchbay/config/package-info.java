/** Config files, read into one set of records. */
@NullMarked
package dev.patchbay.config;

import org.jspecify.annotations.NullMarked;
