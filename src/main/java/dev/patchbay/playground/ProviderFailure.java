package dev.patchbay.playground;

import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.RpcException;

/** A provider did not do what was asked. The message gives the cause and the fix, and no key. */
public final class ProviderFailure extends RpcException {
  ProviderFailure(String message) {
    super(ErrorCode.INTERNAL_ERROR, message);
  }
}
