/** The page of notifications, and the count of unread ones. */
@NullMarked
package dev.patchbay.console.notifications;

import org.jspecify.annotations.NullMarked;
