package dev.patchbay.e2e;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Request.toolCall;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Transport;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A malformed message gets its JSON-RPC error, reaches no server, and ends nothing. */
@Tag("node")
class MalformedMessageTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final Map<Transport, Client> clients = new EnumMap<>(Transport.class);
  private static Mock server;
  private static Patchbay overHttp;

  @BeforeAll
  static void start() {
    server = sandbox.mock("mock").resources("doc://a", "doc://b").start();
    Launch launch = sandbox.patchbay(Config.of(server));
    overHttp = launch.serve();
    clients.put(Transport.HTTP, overHttp.connect(LEGACY));
    clients.put(Transport.STDIO, launch.stdio().connect(LEGACY));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      -32700 | hello
      -32700 | {'jsonrpc':'2.0','method':'tools/call','params':{'name':'mock__echo'
      -32700 | {'jsonrpc':'2.0','id':7,'method':'tools/call','params':{'name':'mock__echo'}} trailing
      -32700 | {'jsonrpc':'2.0','id':7,'method':'tools/call','params':{'name':'mock__echo','arguments':{'a':01}}}
      -32600 | 42
      -32600 | []
      -32600 | {}
      -32600 | {'jsonrpc':'2.0','id':7,'method':5}
      -32600 | {'jsonrpc':'2.0','id':{},'method':'tools/list'}
      -32600 | {'jsonrpc':'2.0','id':7,'method':'tools/list','method':'tools/call','params':{'name':'mock__echo'}}
      -32600 | {'jsonrpc':'2.0','id':7,'method':'tools/call','params':{'name':'mock__echo','name':'crash'}}
      -32600 | {'jsonrpc':'2.0','id':7,'method':'tools/call','params':{'name':'mock__echo','n\\u0061me':'crash'}}
      -32600 | {'jsonrpc':'2.0','id':7,'method':'tools/call','params':{'name':'mock__echo'},'params':{'name':'crash'}}
      -32600 | {'jsonrpc':'2.0','id':7,'method':'resources/read','params':{'uri':'doc://a','uri':'doc://b'}}
      -32601 | {'jsonrpc':'2.0','id':7,'method':'no/such'}
      -32602 | {'jsonrpc':'2.0','id':7,'method':'tools/call'}
      -32602 | {'jsonrpc':'2.0','id':7,'method':'tools/call','params':{'name':5}}
      -32602 | {'jsonrpc':'2.0','id':7,'method':'resources/read','params':{}}
      -32602 | {'jsonrpc':'2.0','id':7,'method':'completion/complete','params':{}}
      """)
  void theConnectionLivesOnAfterTheError(int code, String message) {
    for (Client client : clients.values()) {
      Message reply = client.sendRaw(message.replace('\'', '"'));

      assertThat(reply.errorCode()).isEqualTo(code);
      assertThat(client.callTool("mock__whoami").toolText()).isEqualTo("mock");
    }
    assertThat(server.journal().received("tools/call"))
        .allMatch(call -> call.text().contains("whoami"));
    assertThat(server.journal().received("resources/read")).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(Transport.class)
  void theErrorCarriesTheIdWhereThereIsOne(Transport transport) {
    Message reply =
        clients.get(transport).sendRaw("{\"jsonrpc\":\"2.0\",\"id\":\"mine\",\"method\":5}");

    assertThat(reply.id().asText()).isEqualTo("mine");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "hello", "{}"})
  void overHttpItIsABadRequest(String body) {
    assertThat(overHttp.http().post(body).status()).isEqualTo(400);
  }

  @ParameterizedTest
  @ValueSource(strings = {"c0af", "e080af", "f08080af", "f4908080"})
  void overlongOrOutOfRangeUtf8IsRefusedInValuesAndKeys(String hex) {
    String text = "bytes:" + new String(HexFormat.of().parseHex(hex), ISO_8859_1);

    for (Request call :
        List.of(toolCall("mock__echo", "text", text), toolCall("mock__echo", text, 1))) {
      byte[] body = call.id(1).toString().getBytes(ISO_8859_1);
      assertThat(overHttp.http().postBytes(body).reply().errorCode()).isEqualTo(-32700);
    }
    assertThat(server.journal().received("tools/call"))
        .noneMatch(call -> call.text().contains("bytes:"));
  }
}
