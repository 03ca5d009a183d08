package dev.patchbay.playground;

import dev.patchbay.io.Texts;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.store.Sql;
import dev.patchbay.store.Store;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The conversations in the store. Each is its user's alone, in one workspace: to anyone else, an
 * admin too, it does not exist. Every method blocks.
 */
public final class Conversations {
  private static final int LONGEST_TITLE = 80;

  /** A conversation holds what its tools gave, so a key that has other tools does not see it. */
  private static final String OWNED = "workspace = ? AND user_name = ? AND ? IN (tools, '[\"*\"]')";

  private final Store store;

  Conversations(Store store) {
    this.store = store;
  }

  /** Those with the text in their titles, the latest first. */
  public List<Conversation.Summary> list(Identity user, String text, long offset, int limit) {
    return store.query(
        "SELECT id, title, models, turns, updated_at FROM conversations WHERE "
            + OWNED
            + " AND words LIKE ? ESCAPE '!' ORDER BY updated_at DESC, id LIMIT ? OFFSET ?",
        row ->
            new Conversation.Summary(
                row.getString(1),
                row.getString(2),
                row.getString(3),
                row.getInt(4),
                row.getLong(5)),
        user.workspace(),
        user.user(),
        toolsOf(user),
        "%" + text.strip().toLowerCase(Locale.ROOT).replaceAll("[!%_]", "!$0") + "%",
        limit,
        offset);
  }

  public Conversation get(Identity user, String id) {
    return store
        .<Optional<Conversation>>read(Optional.empty(), sql -> Optional.of(get(sql, user, id)))
        .orElseThrow(Conversations::unknown);
  }

  /** What the user last asked, for its choice of models and switches. */
  public Optional<Prompt> lastPrompt(Identity user) {
    return store
        .query(
            "SELECT q.body FROM conversations c JOIN conversation_questions q ON q.conversation = c.id AND q.turn = c.turns WHERE "
                + OWNED
                + " ORDER BY updated_at DESC LIMIT 1",
            row -> Stored.read(row.getString(1), Question.class).prompt(),
            user.workspace(),
            user.user(),
            toolsOf(user))
        .stream()
        .findFirst();
  }

  public Optional<Picture> picture(Identity user, String id) {
    return store
        .query(
            "SELECT i.mime_type, i.content FROM conversation_images i JOIN conversations c ON c.id = i.conversation WHERE i.id = ? AND "
                + OWNED,
            row -> new Picture(id, row.getString(1), row.getBytes(2)),
            id,
            user.workspace(),
            user.user(),
            toolsOf(user))
        .stream()
        .findFirst();
  }

  /** An answer that is still running finds itself gone, and stops. */
  public void remove(Identity user, String id) {
    if (store.write(
            sql ->
                sql.update(
                    "DELETE FROM conversations WHERE id = ? AND " + OWNED,
                    id,
                    user.workspace(),
                    user.user(),
                    toolsOf(user)))
        == 0) {
      throw unknown();
    }
  }

  static Conversation get(Sql sql, Identity user, String id) throws SQLException {
    String title =
        sql.first(
                "SELECT title FROM conversations WHERE id = ? AND " + OWNED,
                row -> row.getString(1),
                id,
                user.workspace(),
                user.user(),
                toolsOf(user))
            .orElseThrow(Conversations::unknown);
    List<Question> questions =
        sql.query(
            "SELECT body FROM conversation_questions WHERE conversation = ? ORDER BY turn",
            row -> Stored.read(row.getString(1), Question.class),
            id);
    List<Turn> turns = new ArrayList<>();
    for (Question question : questions) {
      turns.add(new Turn(question, AnswerRows.ofTurn(sql, id, turns.size() + 1)));
    }
    if (turns.isEmpty()) {
      throw unknown();
    }
    return new Conversation(id, title, turns);
  }

  /** The first turn makes the conversation. */
  static void addTurn(Sql sql, Identity user, String id, int number, Turn turn)
      throws SQLException {
    Prompt prompt = turn.question().prompt();
    String title = Texts.shorten(prompt.text().replaceAll("\\s+", " "), LONGEST_TITLE);
    sql.ensureWorkspace(Objects.requireNonNull(user.workspace()));
    sql.update(
        "INSERT INTO conversations (id, workspace, user_name, tools, title, words, models, turns, updated_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
            + " ON CONFLICT (id) DO UPDATE SET models = excluded.models, turns = excluded.turns, updated_at = excluded.updated_at",
        id,
        user.workspace(),
        user.user(),
        toolsOf(user),
        title,
        title.toLowerCase(Locale.ROOT),
        prompt.models().stream().map(Choice::model).collect(Collectors.joining(", ")),
        number,
        System.currentTimeMillis());
    sql.update(
        "INSERT INTO conversation_questions (conversation, turn, body) VALUES (?, ?, ?)",
        id,
        number,
        Stored.write(turn.question()));
    for (int position = 0; position < turn.answers().size(); position++) {
      AnswerRows.add(sql, id, number, position, turn.answers().get(position));
    }
  }

  /** A user with every tool may go on with any conversation of theirs, which then has those. */
  static void noteTools(Sql sql, Identity user, String id) throws SQLException {
    sql.update("UPDATE conversations SET tools = ? WHERE id = ?", toolsOf(user), id);
  }

  private static String toolsOf(Identity user) {
    return Json.arrayOfText(user.tools().stream().sorted().toList()).toString();
  }

  static void addPicture(Sql sql, String id, Picture picture) throws SQLException {
    sql.update(
        "INSERT INTO conversation_images (id, conversation, mime_type, content) VALUES (?, ?, ?, ?)",
        picture.id(),
        id,
        picture.mimeType(),
        picture.content());
  }

  private static RpcException unknown() {
    return RpcException.invalidParams("There is no such conversation of yours in this workspace.")
        .status(404);
  }
}
