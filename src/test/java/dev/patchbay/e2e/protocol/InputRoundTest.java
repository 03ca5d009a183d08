package dev.patchbay.e2e.protocol;

import static dev.patchbay.e2e.protocol.Questions.ELICIT;
import static dev.patchbay.e2e.protocol.Questions.SAMPLE;
import static dev.patchbay.e2e.protocol.Questions.answeringAs;
import static dev.patchbay.e2e.protocol.Questions.named;
import static dev.patchbay.e2e.protocol.Questions.questionsIn;
import static dev.patchbay.e2e.protocol.Questions.sampled;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Patchbay plays a modern server's rounds of {@code input_required} for a legacy client. */
@Tag("node")
class InputRoundTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Patchbay gateway;

  @BeforeAll
  static void start() {
    Mock server = sandbox.mock("new").era(MODERN).option("extras", List.of("rounds")).start();
    gateway = sandbox.patchbay(Config.of(server)).serve();
  }

  @Test
  void twoQuestionsOfOneRoundAreAnsweredInOneRetry() {
    Client client = answeringAs("Ada", gateway.client(LEGACY)).connect();
    JsonNode form = json("{'message':'Who?','requestedSchema':{'type':'object','properties':{}}}");
    JsonNode prompt = json("{'messages':[],'maxTokens':1}");
    JsonNode questions =
        object(
            "who",
            object("method", ELICIT, "params", form),
            "what",
            object("method", SAMPLE, "params", prompt));

    JsonNode retry = client.callTool("new__one_round", "inputRequests", questions).toolJson();

    assertThat(retry.get("inputResponses"))
        .isEqualTo(object("who", named("Ada"), "what", sampled("Ada")));
    assertThat(questionsIn(client)).hasSize(2);
  }

  @Test
  void aRoundWithOnlyAStateIsRetriedWithoutTheClient() {
    Client client = gateway.connect(LEGACY);

    JsonNode retry = client.callTool("new__one_round", "requestState", "busy").toolJson();

    assertThat(retry).isEqualTo(object("requestState", "busy"));
    assertThat(questionsIn(client)).isEmpty();
  }
}
