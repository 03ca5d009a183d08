/** The database: opening it, migrating it, and telling other processes of changes. */
@NullMarked
package dev.patchbay.store;

import org.jspecify.annotations.NullMarked;
