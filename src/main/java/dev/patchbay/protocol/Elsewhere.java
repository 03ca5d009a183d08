package dev.patchbay.protocol;

/** The request needs something that another node holds. Nothing of it has run. */
public final class Elsewhere extends RpcException {
  public final String node;

  public Elsewhere(String node) {
    super(ErrorCode.INTERNAL_ERROR, "This request is for the node " + node + ".");
    this.node = node;
  }
}
