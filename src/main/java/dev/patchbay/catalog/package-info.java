/** Merging lists, naming things and finding the route. */
@NullMarked
package dev.patchbay.catalog;

import org.jspecify.annotations.NullMarked;
