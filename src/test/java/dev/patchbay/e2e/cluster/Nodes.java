package dev.patchbay.e2e.cluster;

import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Database;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import java.util.List;
import java.util.stream.Stream;

/** Running nodes on one database, each with a home of its own, and a key for their clients. */
record Nodes(Launch command, List<Patchbay> all, String key) {
  static Nodes start(Sandbox sandbox, Database database, Config config, int count) {
    List<Launch> launches =
        Stream.generate(() -> database.usedBy(sandbox.patchbay(config))).limit(count).toList();
    Launch command = launches.get(0);
    String key = command.succeed("key", "create");
    List<Child> starting =
        launches.stream().map(node -> node.spawn("serve", "--port", "0")).toList();

    return new Nodes(command, starting.stream().map(command::listening).toList(), key);
  }

  Patchbay get(int node) {
    return all.get(node);
  }

  /** It has the key, and has sent nothing yet. */
  Client client(int node, Era era) {
    return withKey(get(node).client(era));
  }

  Client withKey(Client client) {
    return client.header("Authorization", "Bearer " + key);
  }

  /** The same session, at this node. */
  Client at(int node, Client opener) {
    return Steps.resume(opener, client(node, Era.LEGACY));
  }
}
