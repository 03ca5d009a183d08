package dev.patchbay.testing;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/**
 * A client of every kind, each connected to a server of every kind. A server is named after its
 * kind, so its tools are {@code server + "__echo"} and so on.
 */
public final class Pairings {
  /** The method source of a test that takes a {@link ClientKind} and a {@link ServerKind}. */
  public static final String ALL = "dev.patchbay.testing.Pairings#all";

  private final Map<ServerKind, Mock> servers = new EnumMap<>(ServerKind.class);
  private final Map<ClientKind, Client> clients = new EnumMap<>(ClientKind.class);

  /** The two functions adjust each server before it starts, and each client before it connects. */
  public Pairings(
      Sandbox sandbox,
      BiFunction<Mock.Builder, ServerKind, Mock.Builder> prepareServer,
      UnaryOperator<Client> prepareClient) {
    Config config = new Config();
    for (ServerKind kind : ServerKind.values()) {
      servers.put(kind, prepareServer.apply(sandbox.mock(kind.name()).kind(kind), kind).start());
      config.server(servers.get(kind));
    }
    Patchbay shared = sandbox.patchbay(config).serve();
    for (ClientKind kind : ClientKind.values()) {
      Patchbay gateway =
          kind.transport() == Transport.HTTP ? shared : sandbox.patchbay(config).stdio();
      clients.put(kind, prepareClient.apply(gateway.client(kind.era())).connect());
    }
  }

  public static Stream<Arguments> all() {
    return Stream.of(ClientKind.values())
        .flatMap(client -> Stream.of(ServerKind.values()).map(it -> Arguments.of(client, it)));
  }

  public Client client(ClientKind kind) {
    return clients.get(kind);
  }

  public Mock server(ServerKind kind) {
    return servers.get(kind);
  }
}
