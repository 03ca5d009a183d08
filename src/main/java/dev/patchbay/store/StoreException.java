package dev.patchbay.store;

/** The store cannot do what was asked. The message gives the cause and the fix. */
public final class StoreException extends RuntimeException {
  public StoreException(String message) {
    super(message);
  }
}
