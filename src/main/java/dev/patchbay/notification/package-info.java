/** Notifications, and their way out by email. */
@NullMarked
package dev.patchbay.notification;

import org.jspecify.annotations.NullMarked;
