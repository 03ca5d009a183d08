package dev.patchbay.e2e.protocol;

import static dev.patchbay.e2e.protocol.Questions.ELICIT;
import static dev.patchbay.e2e.protocol.Questions.answeringAs;
import static dev.patchbay.e2e.protocol.Questions.questionsIn;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A client that leaves a question open holds up neither other clients nor its call for ever. */
@Tag("node")
class QuestionDeadlineTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @ParameterizedTest
  @EnumSource(Era.class)
  void aClientThatNeverAnswersLosesItsTurnAtASharedLegacyServer(Era era) {
    Config config = Config.of(sandbox.mock("shared").start()).limit("turnSeconds", 0.2);
    Patchbay gateway = sandbox.patchbay(config).serve();
    Client silent = gateway.client(era).capability("elicitation", object()).connect();
    Call abandoned = silent.start(toolCall("shared__elicit"));
    Wait.until("the question", () -> !questionsIn(silent).isEmpty());
    Client next = answeringAs("Ada", gateway.client(LEGACY)).connect();

    assertThat(next.callTool("shared__whoami").toolText()).isEqualTo("shared");

    if (era == LEGACY) {
      assertThat(abandoned.reply().errorMessage()).contains("limits.turnSeconds");
    }
    assertThat(questionsIn(next)).isEmpty();
  }

  @Test
  void aLegacyClientThatNeverAnswersAModernServerGetsAnError() {
    Mock server = sandbox.mock("new").era(MODERN).start();
    Patchbay gateway = sandbox.patchbay(Config.of(server).limit("parkedCallSeconds", 0.2)).stdio();
    Client silent = gateway.client(LEGACY).capability("elicitation", object()).connect();

    assertThat(silent.callTool("new__elicit").errorMessage()).contains("limits.parkedCallSeconds");

    assertThat(silent.inbox().await("notifications/cancelled").params().get("requestId"))
        .isEqualTo(silent.inbox().await(ELICIT).id());
    assertThat(server.journal().received("tools/call")).hasSize(1);
  }
}
