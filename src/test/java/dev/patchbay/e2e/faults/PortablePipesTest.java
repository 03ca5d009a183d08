package dev.patchbay.e2e.faults;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Where Netty has no native transport, as on macOS, threads serve a child's pipes. */
@Tag("node")
class PortablePipesTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void aServerIsCalledRestartedAndEndedAsOnLinux() {
    Mock server = sandbox.mock("mock").option("stubborn", true).option("grandchild", true).start();
    Patchbay gateway =
        sandbox
            .patchbay(Config.of(server))
            .env("PATCHBAY_JAVA_OPTS", "-Dio.netty.transport.noNative=true")
            .stdio();
    Client client = gateway.connect(LEGACY);
    List<String> texts = IntStream.range(0, 50).mapToObj(i -> (i + "é").repeat(i * 1000)).toList();

    List<Call> calls =
        texts.stream().map(text -> client.start(toolCall("mock__echo", "text", text))).toList();

    assertThat(calls.stream().map(call -> call.reply().toolText()).toList().equals(texts)).isTrue();
    assertThat(client.callTool("mock__crash", "code", 42).errorMessage())
        .contains("mock", "42", "boom");
    Call last = client.start(toolCall("mock__whoami"));
    assertThat(gateway.process().finish().code()).isZero();
    assertThat(last.reply().toolText()).isEqualTo("mock");
    Mocks.awaitNoProcesses(server);
  }
}
