package dev.patchbay.e2e.protocol;

import static dev.patchbay.e2e.protocol.Questions.ELICIT;
import static dev.patchbay.e2e.protocol.Questions.SAMPLE;
import static dev.patchbay.e2e.protocol.Questions.answeringAs;
import static dev.patchbay.e2e.protocol.Questions.named;
import static dev.patchbay.e2e.protocol.Questions.questionsIn;
import static dev.patchbay.e2e.protocol.Servers.toolCalls;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.ClientKind;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Pairings;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.Transport;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A server's question reaches its caller, and the answer comes back, whatever either speaks. */
@Tag("node")
class QuestionRelayTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Pairings pairings;

  @BeforeAll
  static void start() {
    pairings =
        new Pairings(
            sandbox,
            (mock, kind) -> mock.prompts("ask").resources("mock://" + kind + "/ask"),
            client -> answeringAs("Ada", client));
  }

  @ParameterizedTest
  @MethodSource(Pairings.ALL)
  void toolsPromptsAndResourcesCanAsk(ClientKind kind, ServerKind server) {
    Client client = pairings.client(kind);
    String answer = named("Ada").toString();

    assertThat(client.callTool(server + "__elicit").toolText()).isEqualTo(answer);
    assertThat(client.getPrompt(server + "__ask").promptText()).endsWith(answer);
    assertThat(client.readResource("mock://" + server + "/ask").resourceText()).endsWith(answer);
  }

  @ParameterizedTest
  @MethodSource(Pairings.ALL)
  void oneCallCanPutSeveralQuestionsAndEachArrivesAsItWasAsked(ClientKind kind, ServerKind server) {
    Client client = pairings.client(kind);
    JsonNode form = json("{'message':'Who?','requestedSchema':{'type':'object'},'unknown':[1]}");
    JsonNode sampling = json("{'messages':[],'maxTokens':7,'_meta':{'example.com/trace':'t'}}");
    List<JsonNode> questions =
        List.of(
            object("method", ELICIT, "params", form), object("method", SAMPLE, "params", sampling));
    int before = questionsIn(client).size();

    Message reply = client.callTool(server + "__ask", "questions", questions);

    assertThat(reply.toolJson()).containsExactly(named("Ada"), Questions.sampled("Ada"));
    assertThat(questionsIn(client).stream().skip(before).map(asked -> asked.get("params")))
        .containsExactly(form, sampling);
  }

  @ParameterizedTest
  @MethodSource(Pairings.ALL)
  void aUrlElicitationHasAnIdOnlyForALegacyClient(ClientKind kind, ServerKind server) {
    Client client = pairings.client(kind);
    JsonNode visit = Questions.visit(server.era(), "visit");

    Message reply = client.request(Questions.asking(server, ELICIT, visit));

    assertThat(reply.toolJson()).containsExactly(object("action", "accept"));
    List<JsonNode> questions = questionsIn(client);
    JsonNode asked = questions.get(questions.size() - 1).get("params");
    assertThat(asked.get("url")).isEqualTo(visit.get("url"));
    assertThat(asked.has("elicitationId")).isEqualTo(kind.era() == LEGACY);
  }

  @ParameterizedTest
  @MethodSource(Pairings.ALL)
  void rootsReachAnyServerButASharedLegacyOne(ClientKind kind, ServerKind server) {
    Message reply = pairings.client(kind).callTool(server + "__roots");

    if (server.era() == LEGACY && kind.transport() == Transport.HTTP) {
      assertThat(reply.errorMessage()).contains("roots");
    } else {
      assertThat(reply.toolJson()).isEqualTo(Questions.rootsOf("Ada"));
    }
  }

  @ParameterizedTest
  @MethodSource(Pairings.ALL)
  void aLegacyServerGetsTheCallOnceAndAModernOneOncePerRound(ClientKind kind, ServerKind server) {
    String label = "counted for " + kind;

    pairings.client(kind).callTool(server + "__elicit", "message", label).result();

    assertThat(toolCalls(pairings.server(server), label)).hasSize(server.era() == LEGACY ? 1 : 2);
  }
}
