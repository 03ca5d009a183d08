package dev.patchbay.e2e;

import static dev.patchbay.testing.Era.LEGACY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Sandbox;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Names that every client accepts, and that stay the same. */
@Tag("node")
class ToolNamesTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final String LONG_SERVER = "s".repeat(30);
  private static final String LONG_A = "t".repeat(49) + "a";
  private static final String LONG_B = "t".repeat(49) + "b";

  @Test
  void namesWithOddCharactersStayDistinctAndCallable() {
    Mock server = sandbox.mock("my server").tools("a.b", "a/b", "a_b", "a__b", "größe").start();
    Client client = connect(Config.of(server));

    assertThat(client.toolNames()).allMatch(name -> name.matches("[A-Za-z0-9_-]+"));
    assertThat(answersByName(client).values())
        .containsExactlyInAnyOrder(
            "my server:a.b", "my server:a/b", "my server:a_b", "my server:a__b", "my server:größe");
  }

  @Test
  void longNamesAreShortenedTheSameWayOnEveryStart() {
    Config config = Config.of(sandbox.mock(LONG_SERVER).tools(LONG_A, LONG_B).start());

    Map<String, String> answers = answersByName(connect(config));

    assertThat(answers.keySet()).allMatch(name -> name.length() <= 48);
    assertThat(answers.values())
        .containsExactlyInAnyOrder(LONG_SERVER + ":" + LONG_A, LONG_SERVER + ":" + LONG_B);
    assertThat(answersByName(connect(config))).isEqualTo(answers);
  }

  @Test
  void theLengthLimitIsASettingAndAppliesToPromptsToo() {
    Mock server = sandbox.mock(LONG_SERVER).tools(LONG_A, LONG_B).prompts(LONG_A).start();
    Client client = connect(Config.of(server).set("maxNameLength", 24));

    String prompt = client.list("prompts/list", "prompts").at("/0/name").asText();

    assertThat(answersByName(client).keySet()).hasSize(2).allMatch(name -> name.length() <= 24);
    assertThat(prompt).hasSizeLessThanOrEqualTo(24);
    assertThat(client.getPrompt(prompt).promptText()).isEqualTo(LONG_SERVER + ":" + LONG_A);
  }

  @Test
  void namesAreRoutedWholeAndNotSplit() {
    Mock outer = sandbox.mock("a").tools("b__c", "b__only").start();
    Mock inner = sandbox.mock("a__b").tools("c", "d").start();

    assertThat(answersByName(connect(Config.of(outer, inner))).values())
        .containsExactlyInAnyOrder("a:b__c", "a:b__only", "a__b:c", "a__b:d");
  }

  @Test
  void addingAServerRenamesNothing() {
    Mock first = sandbox.mock("first").tools("search", "a.b").start();
    Mock second = sandbox.mock("second").tools("search", "a_b").start();
    Config config = new Config().server(first, "prefix", "");
    Map<String, String> before = answersByName(connect(config));

    Map<String, String> after = answersByName(connect(config.server(second, "prefix", "")));

    assertThat(after).containsAllEntriesOf(before).containsValues("second:search", "second:a_b");
  }

  private static Client connect(Config config) {
    return sandbox.patchbay(config).stdio().connect(LEGACY);
  }

  /** Calls every listed tool. Each answers with its server's name and its own. */
  private static Map<String, String> answersByName(Client client) {
    Map<String, String> answers = new HashMap<>();
    List<String> names = client.toolNames();
    assertThat(names).doesNotHaveDuplicates();
    names.forEach(name -> answers.put(name, client.callTool(name).toolText()));
    return answers;
  }
}
