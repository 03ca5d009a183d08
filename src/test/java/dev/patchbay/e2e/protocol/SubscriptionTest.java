package dev.patchbay.e2e.protocol;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Journal;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Clients share a server's subscriptions, which outlast its connections. */
@Tag("node")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SubscriptionTest {
  private static final Map<ServerKind, Mock> servers = new EnumMap<>(ServerKind.class);

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Patchbay gateway;

  @BeforeAll
  static void start() {
    for (ServerKind kind : ServerKind.values()) {
      servers.put(
          kind,
          sandbox
              .mock(kind.name())
              .kind(kind)
              .resources("mock://shared")
              .templates(uri(kind, "{name}"))
              .option("extras", List.of("static-resources"))
              .start());
    }
    gateway = sandbox.patchbay(Config.of(servers.values().toArray(Mock[]::new))).serve();
  }

  @ParameterizedTest
  @EnumSource(names = {"LEGACY_STDIO", "MODERN_STDIO"})
  void theServerHasOneSubscriptionUntilTheLastClientLeaves(ServerKind server) {
    String uri = uri(server, "counted");
    Listener first = subscribe(LEGACY, uri);
    Listener second = subscribe(MODERN, uri);
    Listener last = subscribe(LEGACY, uri);
    last.client().request("resources/subscribe", "uri", uri).result();

    first.unsubscribe().run();
    first.unsubscribe().run();
    touch(server, uri);
    second.awaitUpdate(uri);
    last.awaitUpdate(uri);
    second.unsubscribe().run();
    touch(server, uri);

    eventually(() -> assertThat(last.updates()).containsExactly(uri, uri));
    assertThat(first.updates()).isEmpty();
    assertThat(subscriptionsAt(server, uri)).hasSize(1);
    last.client().http("DELETE").body();
    awaitUnsubscription(server, uri);
  }

  @ParameterizedTest
  @EnumSource(names = {"LEGACY_STDIO", "MODERN_STDIO"})
  void aModernClientsDisconnectEndsItsSubscription(ServerKind server) {
    String uri = uri(server, "left");

    subscribe(MODERN, uri).unsubscribe().run();

    awaitUnsubscription(server, uri);
  }

  /** Runs last, since the servers that it restarts end with it. */
  @Test
  @Order(Integer.MAX_VALUE)
  void subscriptionsAreRestoredAfterACrashWithoutAnyCall() {
    Map<ServerKind, Listener> listeners = new EnumMap<>(ServerKind.class);
    servers
        .keySet()
        .forEach(
            kind ->
                listeners.put(
                    kind,
                    subscribe(kind.era() == LEGACY ? MODERN : LEGACY, uri(kind, "restored"))));

    servers.forEach(
        (kind, server) -> {
          server.processes().forEach(ProcessHandle::destroyForcibly);
          if (!kind.type().equals("stdio")) {
            server.stop();
            server.listen();
          }
        });

    listeners.forEach(
        (kind, listener) -> {
          String uri = uri(kind, "restored");
          eventually(() -> assertThat(subscriptionsAt(kind, uri)).as("at %s", kind).hasSize(2));
          // A server drops an update that it makes before its stream is open again.
          eventually(
              () -> {
                touch(kind, uri);
                assertThat(listener.updates()).as("from %s", kind).contains(uri);
              });
        });
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void aUriThatServersShareIsReportedInTheFormThatWasSubscribedTo(Era era) {
    Client client = gateway.connect(era);
    String distinct =
        Json.each(client.list("resources/list", "resources"), "uri").stream()
            .filter(form -> client.readResource(form).resourceText().startsWith("MODERN_STDIO:"))
            .findFirst()
            .orElseThrow();
    Listener listener = Listener.subscribe(client, distinct);

    touch(ServerKind.LEGACY_STDIO, "mock://shared");
    touch(ServerKind.MODERN_STDIO, "mock://shared");

    listener.awaitUpdate(distinct);
    assertThat(listener.updates()).containsExactly(distinct);
  }

  @ParameterizedTest
  @EnumSource(names = {"LEGACY_STDIO", "MODERN_STDIO"})
  void whatTheServerDeclinesIsNotPromised(ServerKind server) {
    List<String> uris = List.of(uri(server, "live"), uri(server, "static"), "other://unknown");
    Client modern = gateway.connect(MODERN);

    Listener.listen(modern, object("resourceSubscriptions", uris));

    assertThat(modern.inbox().await(Listener.ACKNOWLEDGED).params().get("notifications"))
        .isEqualTo(object("resourceSubscriptions", uris.subList(0, 1)));
    gateway.connect(LEGACY).request("resources/subscribe", "uri", uris.get(1)).error();
  }

  @Test
  void eachListenGetsOnlyWhatItAskedForAfterItsAcknowledgementAndUnderItsOwnId() {
    String uri = uri(ServerKind.LEGACY_STDIO, "filtered");
    Client client = gateway.connect(MODERN);
    Call tools =
        Listener.listen(client, object("toolsListChanged", true, "promptsListChanged", false));
    Call resource = Listener.listen(client, object("resourceSubscriptions", List.of(uri)));

    touch(ServerKind.LEGACY_STDIO, uri);
    client.callTool("LEGACY_STDIO__add", "entry", "fresh");
    tools.exchange().inbox().await("notifications/tools/list_changed");
    touch(ServerKind.LEGACY_STDIO, uri);

    assertCarries(tools, Listener.ACKNOWLEDGED, "notifications/tools/list_changed");
    eventually(
        () -> assertCarries(resource, Listener.ACKNOWLEDGED, Listener.UPDATED, Listener.UPDATED));
  }

  @Test
  void aShutdownEndsAListenInGoodOrder() {
    Patchbay closing = sandbox.patchbay(new Config()).serve();
    Call listen = Listener.listen(closing.connect(MODERN), object("toolsListChanged", true));

    closing.process().handle().destroy();

    assertThat(listen.reply().result().path("resultType").asText()).isEqualTo("complete");
  }

  private static String uri(ServerKind server, String name) {
    return "mock://" + server + "/" + name;
  }

  private static Listener subscribe(Era era, String uri) {
    return Listener.subscribe(gateway.connect(era), uri);
  }

  private static void touch(ServerKind server, String uri) {
    gateway.client(MODERN).callTool(server + "__touch", "uri", uri).result();
  }

  private static List<Message> subscriptionsAt(ServerKind server, String uri) {
    String method = server.era() == LEGACY ? "resources/subscribe" : "subscriptions/listen";
    return servers.get(server).journal().received(method).stream()
        .map(Journal.Event::message)
        .filter(got -> got.text().contains(uri))
        .toList();
  }

  private static void awaitUnsubscription(ServerKind server, String uri) {
    JsonNode listen = subscriptionsAt(server, uri).get(0).id();
    servers
        .get(server)
        .journal()
        .await(
            "message",
            got ->
                server.era() == LEGACY
                    ? got.message().method().equals("resources/unsubscribe")
                        && got.text().contains(uri)
                    : got.message().params().path("requestId").equals(listen));
  }

  private static void assertCarries(Call listen, String... methods) {
    List<Message> received = listen.exchange().inbox().all();
    assertThat(received).extracting(Message::method).containsExactly(methods);
    assertThat(received).extracting(Listener::subscriptionOf).containsOnly(listen.id());
  }
}
