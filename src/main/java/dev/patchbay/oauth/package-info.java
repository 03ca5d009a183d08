/**
 * OAuth in both directions: signing in to servers, and letting in the users of an identity
 * provider.
 */
@NullMarked
package dev.patchbay.oauth;

import org.jspecify.annotations.NullMarked;
