/**
 * The plugged.in App as a source of servers, a home for documents and notifications, and a receiver
 * of activity.
 */
@NullMarked
package dev.patchbay.hosted;

import org.jspecify.annotations.NullMarked;
