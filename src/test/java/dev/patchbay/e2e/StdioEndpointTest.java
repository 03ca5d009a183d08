package dev.patchbay.e2e;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Request.toolCall;
import static dev.patchbay.testing.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Patchbay as a child process, or at the end of a pipe. */
@Tag("node")
class StdioEndpointTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", ""})
  void oneLineAndThenEofStillGetsItsAnswer(String lineEnd) {
    Request call = toolCall("mock__sleep", "ms", 200).id(1);

    Child.Exit exit = launch(sandbox.mock("mock")).spawn().write(call + lineEnd).finish();

    assertThat(exit.code()).isZero();
    assertThat(exit.stdout()).hasLineCount(1);
    assertThat(Message.parse(exit.stdout()).toolText()).isEqualTo("slept");
  }

  @Test
  void aWholeConversationCanBePipedInAtOnce() {
    String script =
        String.join(
            "\n",
            Request.of("initialize").id(1).toString(),
            Request.of("notifications/initialized").toString(),
            "",
            Request.of("tools/list").id(2).toString());

    Child.Exit exit = launch(sandbox.mock("mock")).spawn().write(script).finish();

    assertThat(exit.stdout().lines().map(Message::parse).filter(Message::isReply))
        .satisfiesExactly(
            first -> assertThat(first.result().has("protocolVersion")).isTrue(),
            second ->
                assertThat(Json.each(second.result().get("tools"), "name")).contains("mock__echo"));
  }

  @Test
  void aServerThatLingersHoldsUpNeitherTheAnswerNorTheExit() {
    Child patchbay = launch(sandbox.mock("mock").option("stubborn", true)).spawn();

    Child.Exit exit = patchbay.write(toolCall("mock__echo", "text", "hi").id(1) + "\n").finish();

    assertThat(exit.code()).isZero();
    assertThat(Message.parse(exit.stdout()).toolText()).isEqualTo("hi");
  }

  @Test
  void eofEndsPatchbayAndItsServers() {
    Mock server = sandbox.mock("mock").start();
    Patchbay gateway = sandbox.patchbay(Config.of(server)).stdio();
    gateway.connect(LEGACY).callTool("mock__echo").result();

    assertThat(gateway.process().finish().code()).isZero();

    eventually(() -> assertThat(server.processes()).isEmpty());
  }

  @Test
  void stdoutCarriesOnlyProtocolHoweverMuchIsLogged() {
    Mock.Builder noisy =
        sandbox
            .mock("mock")
            .option("noise", List.of("loading...", "", "[INFO] ready", "{not json"));
    Patchbay gateway = launch(noisy).env("LOG_LEVEL", "debug").stdio();
    Client client = gateway.connect(LEGACY);

    assertThat(client.callTool("mock__stderr", "line", "a complaint").toolText())
        .isEqualTo("printed");

    Child.Exit exit = gateway.process().finish();
    assertThat(exit.stdout().lines().map(Message::parse))
        .allMatch(message -> message.json().path("jsonrpc").asText().equals("2.0"));
    assertThat(exit.stderr()).contains("loading...", "[INFO] ready", "{not json", "a complaint");
  }

  @Test
  void aLargeRequestArrivesIntact() {
    String text = "é😀 ".repeat(300_000);

    Message reply =
        launch(sandbox.mock("mock")).stdio().connect(MODERN).callTool("mock__echo", "text", text);

    assertThat(reply.toolText().equals(text)).as("intact").isTrue();
  }

  private static Launch launch(Mock.Builder server) {
    return sandbox.patchbay(Config.of(server.start()));
  }
}
