/** The JSON API under {@code /api}, which its OpenAPI document routes and checks. */
@NullMarked
package dev.patchbay.api;

import org.jspecify.annotations.NullMarked;
