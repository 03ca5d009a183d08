package dev.patchbay.playground;

import dev.patchbay.protocol.Identity;
import java.util.function.BooleanSupplier;

/**
 * Whom a model works for.
 *
 * @param identity it names its workspace
 * @param isSignedIn asked while an answer runs, which stops once it is false
 */
public record User(Identity identity, BooleanSupplier isSignedIn) {}
