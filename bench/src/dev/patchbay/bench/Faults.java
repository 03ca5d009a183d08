package dev.patchbay.bench;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** What goes wrong during a soak: servers are killed, and one leaves and rejoins the config. */
final class Faults {
  private final Gateway gateway;
  private final List<Mock> servers;
  private final List<Mock> victims;
  private final Mock visitor;
  private int turn;
  private int kills;
  private int edits;

  Faults(Gateway gateway, List<Mock> servers, List<Mock> victims, Mock visitor) {
    this.gateway = gateway;
    this.servers = servers;
    this.victims = victims;
    this.visitor = visitor;
  }

  /** Kills each victim in turn, then edits the config, and so on. */
  void injectNext() throws IOException {
    int next = turn++ % (victims.size() + 1);
    if (next < victims.size()) {
      kill(victims.get(next));
    } else {
      edit();
    }
  }

  /** Leaves the config as it began. */
  void restore() throws IOException {
    if (edits % 2 == 1) {
      edit();
    }
  }

  /** An error is a fair answer only if its server was disturbed, and it names that server. */
  boolean excuse(Call call, Json error) {
    return Stream.concat(victims.stream(), Stream.of(visitor))
        .filter(server -> call.prefix().equals(Patchbay.prefix(server)))
        .anyMatch(server -> error.raw().contains(server.name()));
  }

  int kills() {
    return kills;
  }

  int edits() {
    return edits;
  }

  private void kill(Mock victim) {
    for (ProcessHandle process : gateway.process().descendants().toList()) {
      if (victim.runsAs(process) && process.destroyForcibly()) {
        kills++;
      }
    }
  }

  private void edit() throws IOException {
    boolean remove = edits++ % 2 == 0;
    Patchbay.configure(
        gateway.folder(),
        servers.stream().filter(server -> !(remove && server.equals(visitor))).toList());
  }
}
