package dev.patchbay.e2e.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Child;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Database;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** How passages get their vectors, and what happens when they cannot. */
class EmbeddingTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void processesShareTheWorkAndANewModelDoesItAgain() throws IOException {
    FakeEndpoint endpoint = sandbox.own(new FakeEndpoint());
    Launch launch = using(endpoint, "first");
    Searcher searcher = new Searcher(launch.stdio().connect(Era.MODERN));
    assertThat(searcher.titles("feline")).isEmpty();
    String parts =
        IntStream.range(0, 100)
            .mapToObj(i -> "# Part " + i + "\n\nText.\n\n")
            .reduce("", String::concat);

    Searcher.succeeded(
        launch.run("doc", "add", Searcher.files(sandbox, "a.txt", "A cat.", "b.md", parts)));

    assertThat(endpoint.texts).hasSize(101).doesNotHaveDuplicates();
    assertThat(searcher.titles("feline")).containsExactly("a.txt");

    Sandbox.write(launch.configFile(), config(endpoint, "second").toString());

    Wait.eventually(
        () -> {
          assertThat(searcher.titles("feline")).containsExactly("a.txt");
          assertThat(endpoint.texts).filteredOn(text -> text.contains("A cat.")).hasSize(2);
        });
  }

  @Test
  void aBatchIsHeldWhileItsModelIsSlowAndFreedAfterAKill() throws IOException, SQLException {
    FakeEndpoint endpoint = sandbox.own(new FakeEndpoint());
    endpoint.stalled = true;
    Launch launch = using(endpoint, "any");
    Child adding = launch.spawn("doc", "add", Searcher.files(sandbox, "a.txt", "A cat."));
    Wait.until("the passage to be sent", () -> !endpoint.texts.isEmpty());
    Database store = Database.in(launch.home());
    String lease = store.value("SELECT leased_until FROM passage_leases");
    Wait.eventually(
        () ->
            assertThat(store.value("SELECT leased_until FROM passage_leases"))
                .isGreaterThan(lease));
    adding.kill();
    endpoint.stalled = false;

    Searcher searcher = new Searcher(launch.stdio().connect(Era.MODERN));

    Wait.until("the passage to be sent again, unasked", () -> endpoint.texts.size() == 2);
    Wait.eventually(() -> assertThat(searcher.titles("feline")).containsExactly("a.txt"));
  }

  @Test
  void aRefusingEndpointLeavesKeywordsAndIsNamedWithoutItsKey() throws IOException {
    FakeEndpoint endpoint = sandbox.own(new FakeEndpoint());
    endpoint.status = 429;
    Launch launch = using(endpoint, "any");

    assertThat(launch.run("doc", "add", Searcher.files(sandbox, "a.txt", "A cat.")).stderr())
        .contains("HTTP 429")
        .doesNotContain(FakeEndpoint.KEY);
    assertThat(launch.run("search", "cats").stdout()).contains("**cat**");
  }

  @Test
  void theModelNeedsNoUserHomeAndLeavesNoFiles() {
    Path userHome = sandbox.newFolder();
    Path temp = sandbox.newFolder();
    Launch launch =
        sandbox
            .patchbay(Searcher.withLibrary())
            .env("PATCHBAY_JAVA_OPTS", "-Duser.home=" + userHome + " -Djava.io.tmpdir=" + temp);

    Child.Exit added =
        Searcher.succeeded(launch.run("doc", "add", Searcher.files(sandbox, "a.txt", "A cat.")));

    assertThat(added.stderr()).contains("Embedding").doesNotContain("cannot be loaded");
    assertThat(userHome).isEmptyDirectory();
    assertThat(temp).isEmptyDirectory();
  }

  @Test
  void aModelThatCannotLoadLeavesKeywordsAndSaysSo() {
    Launch launch =
        sandbox
            .patchbay(Searcher.withLibrary())
            .env("PATCHBAY_JAVA_OPTS", "-Donnxruntime.native.path=" + sandbox.newFolder());
    Searcher.succeeded(
        launch.run("doc", "add", "--no-wait", Searcher.files(sandbox, "a.txt", "A cat.")));
    Searcher searcher = new Searcher(launch.stdio().connect(Era.MODERN));

    Wait.eventually(
        () ->
            assertThat(searcher.search("cats").toolText())
                .contains("**cat**", "keywords alone", "cannot be loaded"));
  }

  @Test
  void aNarrowFilterReachesPastManyBetterPassages() throws IOException {
    Launch launch = using(sandbox.own(new FakeEndpoint()), "any");
    String many = "# Cats\n\ncat cat cat\n\n# More\n\ncat cat\n\n".repeat(600);
    String faint = "One cat, and a good many other words beside it.";
    Searcher.succeeded(launch.run("doc", "add", Searcher.files(sandbox, "many.md", many)));
    Searcher.succeeded(
        launch.run("doc", "add", "--tag", "rare", Searcher.files(sandbox, "one.txt", faint)));
    Searcher searcher = new Searcher(launch.stdio().connect(Era.MODERN));

    for (String byWordOrMeaning : List.of("cat", "feline")) {
      assertThat(searcher.titles(byWordOrMeaning, "tags", List.of("rare")))
          .containsExactly("one.txt");
      assertThat(searcher.titles(byWordOrMeaning)).containsExactly("many.md", "one.txt");
    }
  }

  @Test
  void vectorsOfAnotherSizeAreRefusedAndKeywordsGoOn() throws IOException {
    FakeEndpoint endpoint = sandbox.own(new FakeEndpoint());
    Launch launch = using(endpoint, "it's any");
    Searcher.succeeded(launch.run("doc", "add", Searcher.files(sandbox, "a.txt", "A cat.")));
    endpoint.widened = true;

    assertThat(launch.run("doc", "add", Searcher.files(sandbox, "b.txt", "A dog.")).stderr())
        .contains("another size");
    assertThat(launch.run("search", "cats").stdout()).contains("**cat**", "another size");
  }

  private static Launch using(FakeEndpoint endpoint, String model) {
    return sandbox.patchbay(config(endpoint, model));
  }

  private static Config config(FakeEndpoint endpoint, String model) {
    return Searcher.withLibrary().set("embeddings", endpoint.settings(model));
  }
}
