package dev.patchbay.e2e.workbench;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.patchbay.testing.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.e2e.console.Visitor;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Database;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Postgres;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("node")
@Tag("postgres")
class AnswerAcrossNodesTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void anAnswerReachesTheCallThroughAnyNode() {
    Database database = Postgres.shared().newDatabase(sandbox);
    Config config = Config.of(sandbox.mock("shop").tools("elicit").start());
    Visitor here = Visitor.operator(database.usedBy(sandbox.patchbay(config)).serve());
    Visitor there = new Visitor(database.usedBy(sandbox.patchbay(config)).serve(), here.cookie());

    Exchange call = here.post("/tools/call?name=shop__elicit");
    Pattern address = Pattern.compile("/tools/answer/[^\"]+");
    String answering =
        Wait.forValue(
                "the question",
                () -> address.matcher(call.lines().toString()).results().findFirst())
            .group();

    assertThat(there.post(answering, "action", "accept", "/name", "Ann").status()).isEqualTo(204);
    assertThat(call.body()).contains("event: result", "Ann");
    eventually(() -> assertThat(there.get("/overview/tools").body()).contains("item=elicit"));
  }
}
