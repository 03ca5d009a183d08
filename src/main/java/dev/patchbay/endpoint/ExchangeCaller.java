package dev.patchbay.endpoint;

import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Placement;
import dev.patchbay.protocol.Session;
import org.jspecify.annotations.Nullable;

/** The client behind an exchange, in what both eras have in common. */
interface ExchangeCaller extends Caller {
  Exchange exchange();

  @Override
  default Identity identity() {
    return exchange().identity;
  }

  @Override
  default @Nullable Session session() {
    return exchange().session;
  }

  @Override
  default @Nullable String header(String name) {
    return exchange().header(name);
  }

  @Override
  default Placement placement() {
    return exchange().arrival;
  }
}
