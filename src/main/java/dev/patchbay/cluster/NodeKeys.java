package dev.patchbay.cluster;

import dev.patchbay.io.Digests;
import dev.patchbay.store.Store;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What nodes know each other by, derived from a key that is sealed in the store. Each node is shown
 * a key of its own, so whoever takes over a stopped node's address learns nothing of use.
 */
final class NodeKeys {
  static final String HEADER = "Patchbay-Node-Key";

  private static final String SETTING = "cluster-key";

  private final String secret;

  private NodeKeys(String secret) {
    this.secret = secret;
  }

  static NodeKeys of(Store store) {
    return new NodeKeys(
        store.write(
            Members.TOPIC,
            sql -> {
              if (sql.setting(SETTING).isEmpty()) {
                sql.set(
                    SETTING,
                    store.vault().seal(sql, SETTING, UUID.randomUUID() + "" + UUID.randomUUID()));
              }
              return store.vault().open(sql, SETTING, sql.setting(SETTING).orElseThrow());
            }));
  }

  String clusterName() {
    return Digests.sha256("cluster " + secret).substring(0, 16);
  }

  String keyOf(String node) {
    return Digests.sha256("node " + node + " " + secret);
  }

  boolean fits(String node, @Nullable String shown) {
    return shown != null
        && MessageDigest.isEqual(
            keyOf(node).getBytes(StandardCharsets.UTF_8), shown.getBytes(StandardCharsets.UTF_8));
  }
}
